package pibmo.recall.installer.process;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Points SQLite, zstd and JNA at the libraries that the distribution holds unpacked. Left alone they would write copies to
 * the temp folder at every start, which fails where that is noexec and which a dry run must not do.
 */
public final class NativeLibraries {
    private static final String MUSL = "Linux-Musl";

    private NativeLibraries() {}

    public static void useUnpacked() {

        boolean mac = System.getProperty("os.name", "").startsWith("Mac");
        String arch = System.getProperty("os.arch", "").replace("amd64", "x86_64");
        Path unpacked = ThisProgram.folder().resolve("lib/native");
        String system = mac ? "Mac" : linux(arch);
        Path sqlite = unpacked.resolve("org/sqlite/native").resolve(system).resolve(arch);
        if (Files.isDirectory(sqlite)) {
            System.setProperty("org.sqlite.lib.path", sqlite.toString());
            // The driver clears its old copies out of this folder, and complains if it is missing.
            System.setProperty("org.sqlite.tmpdir", sqlite.toString());
        }
        Path zstd = unpacked.resolve(mac ? "darwin/" + arch : "linux/" + arch.replace("x86_64", "amd64"));
        String[] names = zstd.toFile().list();
        if (names != null && names.length > 0) {
            System.setProperty(
                    "ZstdNativePath", zstd.resolve(names[names.length - 1]).toString());
        }
        Path jna = unpacked.resolve("com/sun/jna/" + (mac ? "darwin-" : "linux-") + arch.replace('_', '-'));
        if (!system.equals(MUSL) && Files.isDirectory(jna)) {
            System.setProperty("jna.boot.library.path", jna.toString());
            System.setProperty("jna.nounpack", "true");
            // With no path of its own for other libraries, it would run ldconfig to find one.
            System.setProperty("jna.platform.library.path", jna.toString());
        }
    }

    private static String linux(String arch) {
        boolean musl =
                Files.exists(Path.of("/lib/ld-musl-" + arch + ".so.1")) && !Files.exists(Path.of("/etc/ld.so.cache"));
        return musl ? MUSL : "Linux";
    }
}
