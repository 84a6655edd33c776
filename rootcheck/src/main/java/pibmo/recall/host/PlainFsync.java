package pibmo.recall.host;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Calls {@code fsync} itself, which on macOS hands data to the drive without waiting for the drive to empty its cache.
 * Java has no call for it that takes a folder: {@code FileChannel.force} is {@code F_FULLFSYNC} there.
 */
@FunctionalInterface
public interface PlainFsync {
    /** Takes a file or a folder. */
    void sync(Path path) throws IOException;
}
