package pibmo.recall.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A home folder made for one test. Every test gets its home here, and never the account's own. */
public final class ScratchHome {
    private final Path folder;

    public ScratchHome(Path folder) throws IOException {
        Path account = Path.of(System.getProperty("user.home"));
        if (Files.exists(folder)
                && Files.exists(account)
                && account.toRealPath().startsWith(folder.toRealPath())) {
            throw new IllegalArgumentException(folder + " is or holds this account's own home");
        }
        this.folder = Files.createDirectories(folder).toRealPath();
    }

    public Path folder() {
        return folder;
    }

    public Path path(String relative) {
        return Trees.resolve(folder, relative);
    }

    public Path write(String relative, String content) throws IOException {
        return write(relative, content.getBytes(UTF_8));
    }

    public Path write(String relative, byte[] content) throws IOException {
        Files.createDirectories(path(relative).getParent());
        return Files.write(path(relative), content);
    }

    public void append(String relative, String content) throws IOException {
        Files.writeString(path(relative), content, StandardOpenOption.APPEND);
    }

    public void link(String relative, Object target) throws IOException {
        Files.createDirectories(path(relative).getParent());
        Files.createSymbolicLink(path(relative), Path.of(target.toString()));
    }

    public void delete(String relative) throws IOException {
        Trees.delete(path(relative));
    }
}
