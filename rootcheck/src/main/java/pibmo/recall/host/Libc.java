package pibmo.recall.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Calls the functions of the C library that Linux and macOS have in common. */
final class Libc {
    private static final int READ_ONLY = 0;
    private static final Map<String, Function> FUNCTIONS = new ConcurrentHashMap<>();

    private Libc() {}

    /** Without the distribution's library, JNA would unpack one into the home folder. */
    static boolean isAtHand() {
        return System.getProperty("jna.boot.library.path") != null;
    }

    static Function function(String name) {
        return FUNCTIONS.computeIfAbsent(
                name, unknown -> NativeLibrary.getProcess().getFunction(name));
    }

    /** Calls a function that fails with a negative number, and throws the system's words for the error. */
    static int call(String name, Object... arguments) throws IOException {
        int result = function(name).invokeInt(arguments);
        if (result < 0) {
            Object[] error = {Native.getLastError()};
            throw new IOException(function("strerror").invokeString(error, false));
        }
        return result;
    }

    static int open(Path path, int flags) throws IOException {
        return open(path.toString().getBytes(UTF_8), flags);
    }

    static int open(byte[] path, int flags) throws IOException {
        return call("open", terminated(path), flags);
    }

    static byte[] terminated(byte[] text) {
        return Arrays.copyOf(text, text.length + 1);
    }

    /** For a descriptor that no bytes were written through, whose closing cannot lose anything. */
    static void close(int descriptor) {
        function("close").invokeInt(new Object[] {descriptor});
    }

    static void fsync(Path path) throws IOException {
        int descriptor = open(path, READ_ONLY);
        try {
            call("fsync", descriptor);
        } finally {
            close(descriptor);
        }
    }
}
