package pibmo.recall.history.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.transcript.RemoteName;

/**
 * Reads a git repository on this machine from its files, since its settings could make git itself run anything.
 *
 * @param gitFolder the one that all of its worktrees share
 */
public record Repository(Path gitFolder) {
    private static final Pattern ORIGIN =
            Pattern.compile("(?m)^\\s*\\[remote \"origin\"][^\\[]*?^\\s*url\\s*=\\s*(\\S+)");
    private static final String BRANCHES = "refs/heads/";

    /** Nothing if the folder is not there, or in no repository. */
    public static Optional<Repository> around(String cwd) {
        try {
            for (Path folder = Files.isDirectory(Path.of(cwd)) ? Path.of(cwd) : null;
                    folder != null;
                    folder = folder.getParent()) {
                Path git = folder.resolve(".git");
                if (Files.exists(git)) {
                    // A worktree names its own folder, and that one the shared folder.
                    Path own = Files.isDirectory(git)
                            ? git
                            : folder.resolve(textOf(git).replaceFirst("^gitdir: ", ""));
                    return Optional.of(new Repository(
                            own.resolve(textOf(own.resolve("commondir"))).normalize()));
                }
            }
        } catch (InvalidPathException e) {
            // As unknown as a folder that is not there.
        }
        return Optional.empty();
    }

    /** Nothing if the refs are kept in a form that only git reads. */
    public Optional<Set<String>> branches() {
        Path loose = gitFolder.resolve(BRANCHES);
        Path packed = gitFolder.resolve("packed-refs");
        if (Files.exists(gitFolder.resolve("reftable"))) {
            return Optional.empty();
        }
        try (Stream<Path> files = Files.isDirectory(loose) ? Files.walk(loose) : Stream.empty();
                Stream<String> lines = Files.isRegularFile(packed) ? Files.lines(packed) : Stream.empty()) {
            return Optional.of(Stream.concat(
                            files.filter(Files::isRegularFile)
                                    .map(file -> loose.relativize(file).toString()),
                            lines.filter(line -> line.contains(" " + BRANCHES))
                                    .map(line -> line.substring(line.indexOf(BRANCHES) + BRANCHES.length())))
                    .collect(Collectors.toSet()));
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    /** The folder of its main worktree. */
    public String top() {
        return gitFolder.toString().replaceFirst("/\\.(?:git|bare)$", "");
    }

    /** The {@link RemoteName} of its origin, or empty. */
    public String remote() {
        Matcher origin = ORIGIN.matcher(textOf(gitFolder.resolve("config")));
        return origin.find() ? RemoteName.of(origin.group(1)) : "";
    }

    /** Its other worktrees' folders. Git goes on listing one that was deleted without its knowledge. */
    List<String> worktrees() {
        try (Stream<Path> entries = Files.list(gitFolder.resolve("worktrees"))) {
            return entries.map(entry -> textOf(entry.resolve("gitdir")).replaceFirst("/\\.git$", ""))
                    .toList();
        } catch (IOException | UncheckedIOException none) {
            return List.of();
        }
    }

    /** Empty for a file that cannot be read. */
    private static String textOf(Path file) {
        try {
            return new String(Disk.readSmall(file).orElse(new byte[0]), UTF_8).strip();
        } catch (DiskException e) {
            return "";
        }
    }
}
