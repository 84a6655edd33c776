package pibmo.recall.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.nio.file.Path;

/** Calls the functions of the C library that Linux and macOS have in common. */
final class Libc {
    private static final int READ_ONLY = 0;

    private Libc() {}

    static Function function(String name) {
        return NativeLibrary.getProcess().getFunction(name);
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
        return call("open", (path + "\0").getBytes(UTF_8), flags);
    }

    /** For a descriptor that was only read, whose closing cannot lose anything. */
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
