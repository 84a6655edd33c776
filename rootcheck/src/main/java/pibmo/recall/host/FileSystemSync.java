package pibmo.recall.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Calls Linux's {@code syncfs}, which makes thousands of files durable for about the price of one. */
public final class FileSystemSync implements AutoCloseable {
    /** Others, FUSE above all, may answer the call and do nothing. */
    private static final Set<String> TRUSTED_TYPES = Set.of("ext4", "xfs", "btrfs");

    /** Before 5.8 the call reported no errors. */
    private static final Pattern TRUSTED_KERNELS = Pattern.compile("(5\\.([89]|\\d\\d)|[6-9]\\.|\\d\\d\\.).*");

    private static final int READ_ONLY_CLOSE_ON_EXEC = 0x80000;

    private final int descriptor;

    private FileSystemSync(int descriptor) {
        this.descriptor = descriptor;
    }

    /** Nothing where the call cannot be relied on. It reports only errors that come after this. */
    public static Optional<FileSystemSync> open(Host host, Path folder) {
        if (host.platform() == Platform.MACOS
                || !Libc.isAtHand()
                || !TRUSTED_KERNELS
                        .matcher(System.getProperty("os.version", ""))
                        .matches()
                || host.kernel()
                        .mounts()
                        .holding(Links.resolve(folder))
                        .filter(mount -> TRUSTED_TYPES.contains(mount.type()))
                        .isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new FileSystemSync(Libc.open(folder, READ_ONLY_CLOSE_ON_EXEC)));
        } catch (IOException | LinkageError e) {
            return Optional.empty();
        }
    }

    public void sync() throws IOException {
        Libc.call("syncfs", descriptor);
    }

    @Override
    public void close() {
        Libc.close(descriptor);
    }
}
