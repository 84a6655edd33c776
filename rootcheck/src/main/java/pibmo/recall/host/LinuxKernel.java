package pibmo.recall.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Implements {@link Kernel} for Linux and WSL, as {@code /proc} describes them. */
public record LinuxKernel(Path proc) implements Kernel {
    @Override
    public Platform platform() {
        boolean wsl = read("sys/kernel/osrelease").toLowerCase(Locale.ROOT).contains("microsoft");
        return wsl ? Platform.WSL : Platform.LINUX;
    }

    @Override
    public MountTable mounts() {
        return MountTable.fromMountInfo(read("self/mountinfo"));
    }

    @Override
    public int userId() {
        try {
            return (Integer) Files.getAttribute(proc.resolve("self"), "unix:uid");
        } catch (IOException e) {
            throw new Failure("cannot tell which user this is: " + proc + "/self is unreadable. Mount /proc.", e);
        }
    }

    @Override
    public String hostname() {
        return read("sys/kernel/hostname").strip();
    }

    @Override
    public Optional<String> systemId() {
        return Stream.of("etc/machine-id", "var/lib/dbus/machine-id")
                .map(name -> read(proc.resolveSibling(name)).strip())
                .filter(id -> id.length() == 32)
                .findFirst();
    }

    @Override
    public boolean isFileProviderFolder(Path folder) {
        return false;
    }

    private String read(String name) {
        return read(proc.resolve(name));
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            // A sandbox may hide parts of /proc. Preservation needs none of them.
            return "";
        }
    }
}
