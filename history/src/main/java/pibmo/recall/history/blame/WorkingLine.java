package pibmo.recall.history.blame;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.secrets.Secrets;

/**
 * Holds a line of a file as it is on the disk now.
 *
 * @param path from the repository's top, as of its origin
 * @param shown the line as it is in the masked file
 * @param isTelling whether it is long enough, and alone enough in its file, for an edit with its text to have written it
 * @param origin nothing if the line is not committed
 */
record WorkingLine(String path, String text, String shown, boolean isTelling, Optional<Git.Origin> origin) {
    private static final long LARGEST_FILE = 16 << 20;
    private static final int LONGEST_SHOWN = 200;

    static WorkingLine of(Path file, int number, Function<Path, Git> repositories) {
        List<String> lines = linesOf(file);
        if (number < 1 || number > lines.size()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    file + " has " + Formats.count(lines.size(), "line") + ". Give a number from 1 to that.");
        }
        Git git = repositories.apply(Disk.parentOf(file));
        String name = String.valueOf(file.getFileName());
        Optional<Git.Origin> origin = git.committed(name)
                .flatMap(committed -> numberIn(committed.lines().toList(), lines, number))
                .map(there -> git.originOf(name, there));
        String text = lines.get(number - 1);
        return new WorkingLine(
                origin.map(Git.Origin::path).orElseGet(() -> git.pathOf(name)),
                text,
                Text.line(masked(lines, number), LONGEST_SHOWN),
                text.strip().length() >= ChangedLines.SHORTEST
                        && lines.stream()
                                        .filter(line -> line.strip().equals(text.strip()))
                                        .count()
                                == 1,
                origin);
    }

    /** A key has many lines, and none of them looks like a secret alone. */
    private static String masked(List<String> lines, int number) {
        int start = lines.stream()
                .limit(number - 1L)
                .mapToInt(line -> line.length() + 1)
                .sum();
        int end = start + lines.get(number - 1).length();
        boolean inside = Secrets.find(String.join("\n", lines)).stream()
                .anyMatch(secret ->
                        secret.start() < end && secret.end() > start && (secret.start() < start || secret.end() > end));
        return inside ? "[masked]" : Secrets.mask(lines.get(number - 1));
    }

    /** The number that a line had in the committed file. Nothing if it is new or changed. */
    private static Optional<Integer> numberIn(List<String> committed, List<String> lines, int number) {
        int shift = 0;
        for (AbstractDelta<String> change : DiffUtils.diff(committed, lines).getDeltas()) {
            if (change.getTarget().getPosition() >= number) {
                break;
            }
            if (change.getTarget().last() + 1 >= number) {
                return Optional.empty();
            }
            shift += change.getSource().size() - change.getTarget().size();
        }
        return Optional.of(number + shift);
    }

    private static List<String> linesOf(Path file) {
        if (!Files.isRegularFile(file) || file.toFile().length() > LARGEST_FILE) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    file + " is no file of up to 16 MiB. Give FILE:LINE from the working directory, or a commit.");
        }
        try {
            return new String(Disk.readAll(file), UTF_8).lines().toList();
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }
}
