package pibmo.recall.agent.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Map;
import java.util.Optional;

/** Holds what the file system says about a file without reading it. While it stays the same, so does the content. */
public record FileStat(long size, Instant modified, Instant changed, long inode, int mode) {
    private static final int TYPE_BITS = 0xF000;
    private static final int FOLDER = 0x4000;
    private static final int REGULAR = 0x8000;
    private static final int LINK = 0xA000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xC000;

    private static final long LARGE_ODD = 0x9E3779B97F4A7C15L;

    // Longer than a tick of the kernel's clock, and than the two-second step of the coarsest file systems.
    public static final Duration FINE_TICK = Duration.ofMillis(50);
    private static final Duration COARSE_TICK = Duration.ofMillis(2500);

    /** Describes a link itself, unlike {@link #ofTarget}. */
    public static FileStat of(Path path) throws DiskException {
        return read(path, NOFOLLOW_LINKS);
    }

    public static FileStat ofTarget(Path path) throws DiskException {
        return read(path);
    }

    /** Nothing if the file is certainly absent; an error if that cannot be told. */
    public static Optional<FileStat> ifPresent(Path path) throws DiskException {
        try {
            return Optional.of(of(path));
        } catch (DiskException e) {
            if (e.isAbsence()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public boolean isFolder() {
        return (mode & TYPE_BITS) == FOLDER;
    }

    public boolean isRegular() {
        return (mode & TYPE_BITS) == REGULAR;
    }

    public boolean isLink() {
        return (mode & TYPE_BITS) == LINK;
    }

    public String typeName() {
        return switch (mode & TYPE_BITS) {
            case FOLDER -> "folder";
            case REGULAR -> "file";
            case LINK -> "link";
            case PIPE -> "pipe";
            case SOCKET -> "socket";
            default -> "device";
        };
    }

    public int permissions() {
        return mode & ~TYPE_BITS;
    }

    /** Whether a write between the two moments could have left this stamp as it is, by falling in the same tick. */
    public boolean couldHideWrite(Instant from, Instant to) {
        Duration tick = changed.get(ChronoField.NANO_OF_SECOND) == 0 ? COARSE_TICK : FINE_TICK;
        Instant start = from.minus(tick);
        Instant end = to.plus(tick);
        return (modified.isAfter(start) && modified.isBefore(end)) || (changed.isAfter(start) && changed.isBefore(end));
    }

    /** A short form to remember and compare. */
    public String text() {
        return size + " " + modified.getEpochSecond() + "." + modified.getNano() + " " + changed.getEpochSecond() + "."
                + changed.getNano() + " " + inode;
    }

    /** The same with the mode, as one number. A change to any one field changes it. */
    long digest() {
        long digest = size;
        for (long field : new long[] {
            modified.getEpochSecond(), modified.getNano(), changed.getEpochSecond(), changed.getNano(), inode, mode
        }) {
            digest = digest * LARGE_ODD + field;
        }
        return digest;
    }

    private static FileStat read(Path path, LinkOption... options) throws DiskException {
        if (QuickStats.IF_POSSIBLE.isPresent()) {
            Optional<FileStat> quick = Disk.call(
                    "examine", path, () -> QuickStats.IF_POSSIBLE.get().read(path, options));
            if (quick.isPresent()) {
                return quick.get();
            }
        }
        return readByName(path, options);
    }

    static FileStat readByName(Path path, LinkOption... options) throws DiskException {
        Map<String, Object> found = Disk.call(
                "examine",
                path,
                () -> Files.readAttributes(path, "unix:size,lastModifiedTime,ctime,ino,mode", options));
        return new FileStat(
                (Long) requireNonNull(found.get("size")),
                ((FileTime) requireNonNull(found.get("lastModifiedTime"))).toInstant(),
                ((FileTime) requireNonNull(found.get("ctime"))).toInstant(),
                (Long) requireNonNull(found.get("ino")),
                (Integer) requireNonNull(found.get("mode")));
    }
}
