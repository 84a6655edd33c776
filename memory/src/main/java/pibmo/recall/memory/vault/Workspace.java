package pibmo.recall.memory.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Links;

/**
 * Locates, lists and reads the vault's files. A repository may come from anyone, so a linked file is never read, and a
 * linked folder only if it stays inside the workspace.
 *
 * @param top the git top level, or else the given folder, without links
 */
record Workspace(Path top) {
    private static final long LARGEST_FILE = 64L * 1024 * 1024;

    static Workspace of(Path folder) {
        Path real = Links.resolve(folder);
        for (Path above = real; above != null; above = above.getParent()) {
            if (Files.exists(above.resolve(".git"))) {
                return new Workspace(above);
            }
        }
        return new Workspace(real);
    }

    Path vault() {
        return top.resolve("EchoesVault");
    }

    Path pages() {
        return vault().resolve("pages");
    }

    Path daily() {
        return vault().resolve("daily");
    }

    Path index() {
        return vault().resolve("index.md");
    }

    Path marker() {
        return vault().resolve(".echoes-vault.json");
    }

    /** The folder of what is not committed. */
    Path local() {
        return top.resolve(".echoes-vault");
    }

    Path state() {
        return local().resolve("state.json");
    }

    List<Path> folders() {
        return List.of(vault().resolve("assets"), daily(), pages(), vault().resolve("raw"));
    }

    String relative(Path file) {
        return top.relativize(file).toString();
    }

    boolean contains(Path folder) {
        Path real = Links.resolve(folder);
        return !Links.loops(folder) && real.startsWith(top) && !real.startsWith(top.resolve(".git"));
    }

    /** Returns where the folder really is, and fails if that is outside. */
    Path requireInside(Path folder) {
        if (!contains(folder)) {
            throw new Failure(folder + " leads out of the workspace through a link. Replace the link with a folder.");
        }
        return Links.resolve(folder);
    }

    /** Reads a file with LF as its line ends. Returns nothing if it is absent, and fails if it cannot be read. */
    Optional<String> read(Path file) {
        requireInside(Disk.parentOf(file));
        try {
            Optional<FileStat> stat = FileStat.ifPresent(file);
            if (stat.isEmpty()) {
                return Optional.empty();
            }
            requireRegular(file, stat.get());
            if (stat.get().size() > LARGEST_FILE) {
                throw new Failure(relative(file) + " is larger than 64 MiB. Move it to EchoesVault/raw.");
            }
            ByteBuffer bytes = ByteBuffer.wrap(Disk.readAll(file));
            return Optional.of(
                    VaultText.withUnixLineEnds(UTF_8.newDecoder().decode(bytes).toString()));
        } catch (CharacterCodingException e) {
            throw new Failure(relative(file) + " is not UTF-8. Save it in that encoding.", e);
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /** Like {@link #read}, for a file that the caller can do without. */
    Optional<String> readIfSound(Path file) {
        try {
            return read(file);
        } catch (Failure unreadable) {
            return Optional.empty();
        }
    }

    void requireRegular(Path file, FileStat stat) {
        if (!stat.isRegular()) {
            throw new Failure(
                    relative(file) + " is a " + stat.typeName() + ", where a plain file should be. Remove it.");
        }
    }

    List<Path> list(Path folder) {
        requireInside(folder);
        try {
            return Disk.listIfFolder(folder);
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /** Lists all but the folders, at any depth. A link is listed and not followed; a closed folder is listed too. */
    List<Path> walk(Path folder) {
        List<Path> found = new ArrayList<>();
        for (Path entry : list(folder)) {
            if (Files.isDirectory(entry, NOFOLLOW_LINKS) && Files.isReadable(entry)) {
                found.addAll(walk(entry));
            } else {
                found.add(entry);
            }
        }
        return found;
    }

    /** Lists the daily entries, the latest first. */
    List<Path> dailyFiles() {
        return walk(daily()).stream()
                .filter(file -> file.toString().endsWith(".md") && Files.isRegularFile(file, NOFOLLOW_LINKS))
                .sorted(Comparator.comparing(
                        (Path file) -> VaultText.nfc(file.toString()), VaultText.BY_CODE_POINT.reversed()))
                .toList();
    }
}
