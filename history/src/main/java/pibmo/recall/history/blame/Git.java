package pibmo.recall.history.blame;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Programs;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.secrets.Secrets;

/**
 * Asks git about the repository around a folder. It reads only committed objects, so git writes nothing, and runs none of
 * the filters, hooks, diff programs and fetches that the repository's settings may name.
 */
final class Git {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** The lines of a larger commit are not compared. */
    private static final long MOST_LINES = 200_000;

    private static final Pattern PERSON = Pattern.compile("(?m)^(author|committer) .* (\\d{1,12}) [+-]\\d+$");
    private static final Pattern BLAMED = Pattern.compile("(?m)^(\\p{XDigit}{40,64}) (?s:.*?)^filename (.*)$");

    /** The commit that last changed a line, and the path that the file had there. */
    record Origin(String commit, String path) {}

    private final Programs programs;
    private final Path folder;
    private final String top;
    private final Map<String, Boolean> clones = new HashMap<>();

    Git(Host host, Path folder) {
        this.programs = new Programs(host);
        this.folder = folder;
        if (programs.find("git").isEmpty()) {
            throw new Failure("blame reads the repository with git, which is not on your PATH. Install git.");
        }
        Programs.Exit found = run("rev-parse", "--git-dir");
        if (!found.succeeded()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "git finds no repository at " + folder + " (" + Text.line(found.errors(), 200)
                            + "). Run this inside one, or name it with --repo.");
        }
        Programs.Exit workTree = run("rev-parse", "--show-toplevel");
        this.top = workTree.succeeded() ? workTree.text().strip() : folder.toString();
    }

    /** The hashes that a name stands for: one, or the latest of a range such as {@code main..HEAD}. */
    List<String> resolve(String name, int most) {
        Programs.Exit found = name.contains("..")
                ? run("rev-list", "--max-count=" + most, "--end-of-options", name, "--")
                : run("rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}");
        if (!found.succeeded()) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "the repository at " + folder + " has no commit '" + name
                            + "'. Give a commit, a range such as main..HEAD, or FILE:LINE.");
        }
        return found.text().lines().toList();
    }

    Commit commit(String hash) {
        String[] parts = output("cat-file", "commit", hash).split("\n\n", 3);
        List<Instant> times = PERSON.matcher(parts[0])
                .results()
                .map(person -> Instant.ofEpochSecond(Long.parseLong(person.group(2))))
                .toList();
        return new Commit(
                hash,
                Secrets.mask(
                        parts.length > 1 ? parts[1].strip().lines().findFirst().orElse("") : ""),
                times.isEmpty() ? Instant.EPOCH : times.get(0),
                times.size() < 2 ? Instant.EPOCH : times.get(1));
    }

    /** A merge has none of its own. */
    ChangedLines changedLines(String hash) {
        long size = Pattern.compile("(?m)^(\\d+)\\t(\\d+)")
                .matcher(diff(hash, "--numstat"))
                .results()
                .mapToLong(file -> Long.parseLong(file.group(1)) + Long.parseLong(file.group(2)))
                .sum();
        return ChangedLines.inDiff(size > MOST_LINES ? "" : diff(hash, "--unified=5000"));
    }

    /** Whether the repository around another folder has this one's first commit, as any clone does. */
    boolean isClonedAt(String other) {
        return clones.computeIfAbsent(other, this::sharesFirstCommitWith);
    }

    private boolean sharesFirstCommitWith(String other) {
        return run("rev-list", "--max-parents=0", "HEAD", "--")
                .text()
                .lines()
                .anyMatch(first -> run("-C", other, "rev-parse", "--verify", "--quiet", first + "^{commit}")
                        .succeeded());
    }

    /** The paths of all files that a commit has. None if there is no such commit. */
    Set<String> filesOf(String commit) {
        return Set.copyOf(List.of(run("ls-tree", "-r", "-z", "--name-only", "--full-tree", commit)
                .text()
                .split("\0", -1)));
    }

    /** The path of a file in this folder, from the repository's top. */
    String pathOf(String name) {
        return output("rev-parse", "--show-prefix").replaceFirst("\\n$", "") + name;
    }

    /** What the last commit has of a file in this folder. Nothing if it lacks the file. */
    Optional<String> committed(String name) {
        return Optional.of(run("cat-file", "blob", "HEAD:./" + name))
                .filter(Programs.Exit::succeeded)
                .map(Programs.Exit::text);
    }

    /** Takes a line's number in the last commit. */
    Origin originOf(String name, int line) {
        Matcher blamed = BLAMED.matcher(
                output("blame", "--porcelain", "--no-textconv", "-w", "-L", line + "," + line, "HEAD", "--", name));
        if (!blamed.find()) {
            throw new Failure(
                    "git blame did not name a commit for " + name + ":" + line + ". Give the commit instead.");
        }
        return new Origin(blamed.group(1), blamed.group(2));
    }

    /** The folder of the work tree, or this folder in a repository that has none. */
    String top() {
        return top;
    }

    private String diff(String hash, String form) {
        return output(
                "diff-tree",
                "-r",
                "--root",
                "--no-commit-id",
                "--find-renames",
                "--no-ext-diff",
                "--no-textconv",
                "--ignore-submodules",
                form,
                hash);
    }

    private String output(String... arguments) {
        return run(arguments).orFail("Check the repository with \"git fsck\".").text();
    }

    private Programs.Exit run(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of("git", "-C", folder.toString(), "--no-pager", "--no-optional-locks"));
        Stream.of("core.fsmonitor=false", "core.quotePath=false", "protocol.allow=never", "log.showSignature=false")
                .forEach(setting -> command.addAll(List.of("-c", setting)));
        command.addAll(List.of(arguments));
        return programs.run(command, PATIENCE);
    }
}
