package pibmo.recall.agent.root;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;
import pibmo.recall.rootcheck.Trust;

/** Reads and writes the file in which {@code install} names the root, and says whether that file can be trusted. */
public sealed interface Pin {
    record Absent() implements Pin {}

    record Trusted(Path root) implements Pin {}

    /** One line with the path, the reason and the remedy. */
    record Untrusted(String explanation) implements Pin {}

    static Pin read(Host host) {
        return host.configHome().isPresent() ? read(host, file(host)) : new Absent();
    }

    /** Returns a warning if the pin will not be trusted all the same, as on a file system without owners. */
    static Optional<String> write(Host host, Path root) throws DiskException {
        Path file = file(host);
        Disk.createFoldersDurably(Disk.parentOf(file));
        Disk.makePrivate(Disk.parentOf(file));
        Disk.writeAtomically(file, (root + "\n").getBytes(UTF_8));
        return read(host) instanceof Untrusted untrusted ? Optional.of(untrusted.explanation()) : Optional.empty();
    }

    /** Leaves a pin that the user has since pointed elsewhere. */
    static void remove(Host host, Optional<Path> installedRoot) throws DiskException {
        if (installedRoot
                .map(root -> contentOf(file(host)).equals(root.toString()))
                .orElse(true)) {
            Disk.delete(file(host));
        }
    }

    private static Path file(Host host) {
        return host.configHome().orElseGet(host::requireHome).resolve("pibmo/recall-root");
    }

    private static Pin read(Host host, Path file) {
        String text = contentOf(file);
        if (text.isBlank()) {
            return new Absent();
        }
        String otherwise = ", or remove " + file;
        for (Path holder : List.of(Disk.parentOf(file), file)) {
            Optional<Trust.Doubt> doubt = Trust.doubtAbout(host, holder);
            if (doubt.isPresent()) {
                return untrusted(
                        text, holder + " " + doubt.get().description(), remedy(doubt.get(), holder) + otherwise);
            }
        }
        if (!text.startsWith("/") || text.indexOf(0) >= 0) {
            return untrusted(text, "it is not an absolute path", "Write the archive's full path into " + file);
        }
        Path root = host.path(text);
        return Trust.doubtAboutFolder(host, root)
                .map(doubt -> untrusted(text, "it " + doubt.description(), remedy(doubt, root) + otherwise))
                .orElseGet(() -> new Trusted(root));
    }

    private static Pin untrusted(String text, String reason, String remedy) {
        return new Untrusted("the installed archive " + text + " is not trusted: " + reason + ". " + remedy + ".");
    }

    private static String remedy(Trust.Doubt doubt, Path path) {
        return switch (doubt) {
            case MISSING, UNREADABLE -> "Connect the disk that holds it";
            case NOT_A_FOLDER -> "Run \"recall install --root\" with the archive's folder";
            case OTHER_OWNER -> "If it is yours, take it back with chown";
            case WRITABLE_BY_OTHERS -> "Run chmod go-w " + ShellWord.quote(path);
        };
    }

    private static String contentOf(Path file) {
        int longestPath = 4096;
        if (!Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(longestPath), UTF_8).replaceAll("^\uFEFF|[\r\n]+\\z", "");
        } catch (IOException e) {
            return "";
        }
    }
}
