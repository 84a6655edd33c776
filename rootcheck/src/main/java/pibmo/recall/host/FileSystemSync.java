package pibmo.recall.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Linux's {@code syncfs}, which makes thousands of files durable for about the price of one. */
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
        // Without the distribution's library, JNA would unpack one into the home folder.
        if (host.platform() == Platform.MACOS
                || System.getProperty("jna.boot.library.path") == null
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
            int descriptor = call("open", (folder + "\0").getBytes(UTF_8), READ_ONLY_CLOSE_ON_EXEC);
            return descriptor < 0 ? Optional.empty() : Optional.of(new FileSystemSync(descriptor));
        } catch (LinkageError e) {
            return Optional.empty();
        }
    }

    public void sync() throws IOException {
        if (call("syncfs", descriptor) != 0) {
            Object[] error = {Native.getLastError()};
            throw new IOException(
                    NativeLibrary.getProcess().getFunction("strerror").invokeString(error, false));
        }
    }

    @Override
    public void close() {
        call("close", descriptor);
    }

    private static int call(String function, Object... arguments) {
        return NativeLibrary.getProcess().getFunction(function).invokeInt(arguments);
    }
}
