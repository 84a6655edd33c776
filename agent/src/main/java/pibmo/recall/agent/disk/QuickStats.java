package pibmo.recall.agent.disk;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Reads a stamp from the JDK's own copy of {@code struct stat}. The public way to a file's ctime and inode parses a
 * list of names and builds a map for every file, which is a fifth of an idle run.
 */
final class QuickStats {
    /** Absent where the JDK is not opened to us by the launcher, or names its fields otherwise. */
    static final Optional<QuickStats> IF_POSSIBLE = find();

    private final Class<?> type;
    private final Field[] fields;

    private QuickStats(Class<?> type, Field... fields) {
        this.type = type;
        this.fields = fields;
    }

    /** Nothing for a file of another kind of file system. */
    Optional<FileStat> read(Path path, LinkOption... options) throws IOException {
        Object stat = Files.readAttributes(path, PosixFileAttributes.class, options);
        try {
            return type.isInstance(stat)
                    ? Optional.of(new FileStat(
                            fields[0].getLong(stat),
                            Instant.ofEpochSecond(fields[1].getLong(stat), fields[2].getLong(stat)),
                            Instant.ofEpochSecond(fields[3].getLong(stat), fields[4].getLong(stat)),
                            fields[5].getLong(stat),
                            fields[6].getInt(stat)))
                    : Optional.empty();
        } catch (IllegalAccessException | DateTimeException e) {
            return Optional.empty();
        }
    }

    private static Optional<QuickStats> find() {
        List<String> names = List.of("size", "mtime_sec", "mtime_nsec", "ctime_sec", "ctime_nsec", "ino", "mode");
        try {
            Class<?> type = Class.forName("sun.nio.fs.UnixFileAttributes");
            Field[] fields = new Field[names.size()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = type.getDeclaredField("st_" + names.get(i));
                if (!fields[i].trySetAccessible()) {
                    return Optional.empty();
                }
            }
            return Optional.of(new QuickStats(type, fields));
        } catch (ReflectiveOperationException e) {
            return Optional.empty();
        }
    }
}
