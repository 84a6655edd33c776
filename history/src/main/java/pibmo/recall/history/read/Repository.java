package pibmo.recall.history.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;

/** Finds the git repository around a folder, and tells whether it has a branch. */
record Repository(Path folder) {
    /** Nothing if the folder is not there, or in no repository. */
    static Optional<Repository> around(String cwd) {
        try {
            for (Path folder = Files.isDirectory(Path.of(cwd)) ? Path.of(cwd) : null;
                    folder != null;
                    folder = folder.getParent()) {
                Path git = folder.resolve(".git");
                if (Files.exists(git)) {
                    // A worktree names its own folder, and that one the shared folder.
                    Path own = Files.isDirectory(git)
                            ? git
                            : folder.resolve(lineOf(git).replaceFirst("^gitdir: ", ""));
                    return Optional.of(new Repository(own.resolve(lineOf(own.resolve("commondir")))));
                }
            }
        } catch (DiskException | InvalidPathException e) {
            // As unknown as a folder that is not there.
        }
        return Optional.empty();
    }

    /** Nothing if the refs are kept in a form that only git reads. */
    Optional<Boolean> hasBranch(String name) {
        Path packed = folder.resolve("packed-refs");
        if (Files.exists(folder.resolve("reftable"))) {
            return Optional.empty();
        }
        try (Stream<String> lines = Files.isRegularFile(packed) ? Files.lines(packed) : Stream.empty()) {
            return Optional.of(Files.isRegularFile(folder.resolve("refs/heads/" + name))
                    || lines.anyMatch(line -> line.endsWith(" refs/heads/" + name)));
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static String lineOf(Path file) throws DiskException {
        return new String(Disk.readSmall(file).orElse(new byte[0]), UTF_8).strip();
    }
}
