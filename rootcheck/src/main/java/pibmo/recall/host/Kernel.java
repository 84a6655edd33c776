package pibmo.recall.host;

import java.nio.file.Path;
import java.util.Optional;

/** Declares what Recall asks of the operating system beyond Java's file API. */
public interface Kernel {
    Platform platform();

    /** The mounts as of now. Never waits for a mounted file system to answer. */
    MountTable mounts();

    int userId();

    /** The machine's own name, found without asking the network. */
    String hostname();

    /** What tells this installation of the system from others, whatever its hostname. A container may have none. */
    Optional<String> systemId();

    /** Whether a macOS File Provider, such as iCloud Drive, has marked this very folder as its own. */
    boolean isFileProviderFolder(Path folder);

    /** Present where Java's own sync also empties the drive's cache, which takes too long to do for every file. */
    default Optional<PlainFsync> plainFsync() {
        return Optional.empty();
    }
}
