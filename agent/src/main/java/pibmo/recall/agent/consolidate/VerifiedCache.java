package pibmo.recall.agent.consolidate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;

/**
 * Remembers the files at a destination that are known to be right, each as a digest of its name, size, mtime and
 * content. They spare reading there, which makes a cloud client download. Losing them costs one such reading.
 *
 * <p>Inode and ctime are left out, since mounts and cloud clients change them at will.
 */
final class VerifiedCache {
    private static final Duration BACKDATING = Duration.ofSeconds(4);

    private final Path file;
    private final Set<Long> earlier = new HashSet<>();
    private final Set<Long> current = new HashSet<>();

    VerifiedCache(Root root, Subtree there, boolean distrust) throws DiskException {
        file = root.verified()
                .resolve(RunningHash.digits(there.folder().toString().getBytes(UTF_8), 16));
        if (!distrust && Files.isRegularFile(file)) {
            LongBuffer digests = ByteBuffer.wrap(Disk.readAll(file)).asLongBuffer();
            while (digests.hasRemaining()) {
                earlier.add(digests.get());
            }
        }
    }

    /** Whether the file is as it was when it was found to hold this. If so, its receipt is carried over. */
    boolean vouchFor(Path place, FileStat stat, String content) {
        long digest = digest(place, stat, content);
        boolean known = earlier.contains(digest);
        if (known) {
            current.add(digest);
        }
        return known;
    }

    void issueForFound(Path place, FileStat stat, String content) throws DiskException {
        if (Duration.between(stat.modified(), Instant.now()).abs().compareTo(BACKDATING) < 0) {
            issueForWritten(place, content);
        } else {
            current.add(digest(place, stat, content));
        }
    }

    /** Sets the mtime back first, so that a change shows even within the same two-second tick of a FAT disk. */
    void issueForWritten(Path place, String content) throws DiskException {
        try {
            Disk.setModified(place, FileStat.of(place).modified().minus(BACKDATING));
        } catch (DiskException e) {
            // Some mounts keep no times but their own.
        }
        current.add(digest(place, FileStat.of(place), content));
    }

    /** Only once the files and their folders are durable. An unfinished run keeps the receipts that it did not get to. */
    void save(boolean finished) throws DiskException {
        if (!finished) {
            current.addAll(earlier);
        }
        if (!current.equals(earlier)) {
            ByteBuffer digests = ByteBuffer.allocate(current.size() * Long.BYTES);
            current.forEach(digests::putLong);
            Disk.createFolders(Disk.parentOf(file));
            Disk.writeAtomically(file, digests.array());
        }
    }

    /** In whole seconds, which is all that many mounts keep once their cache has let a file go. */
    private static long digest(Path place, FileStat stat, String content) {
        String text = NameBytes.textOf(place) + "\0" + stat.size() + " "
                + stat.modified().getEpochSecond() + " " + content;
        return HexFormat.fromHexDigitsToLong(RunningHash.digits(NameBytes.encode(text), 16));
    }
}
