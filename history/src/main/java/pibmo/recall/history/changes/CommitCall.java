package pibmo.recall.history.changes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import pibmo.recall.history.index.SearchIndex;

/**
 * Holds a shell command that runs {@code git commit}. Its texts are masked.
 *
 * @param printed the commits that git reported in its output
 * @param seemsDone whether git had reason to report none, and nothing shows a failure
 */
public record CommitCall(Call call, String command, List<Printed> printed, boolean seemsDone) {
    private static final Pattern COMMITS =
            Pattern.compile("(?<![\\w-])git(?: +-\\S+(?: +[^-\\s]\\S*)??)* +commit(?![\\w-])");
    private static final Pattern REPORT = Pattern.compile("(?m)^\\[[^\\]\\n]{1,300} (\\p{XDigit}{7,64})] (.*)$");

    private static final Pattern SILENCED = Pattern.compile(" -[a-z]*q| --quiet|/dev/null|\\| *(?:tail|head|grep)");
    private static final Pattern NOT_DONE = Pattern.compile(
            "(?im)nothing (?:added )?to commit|no changes added|^(?:error|fatal):|hook.*(?:failed|rejected|declined)");

    /** A commit in a repository that the command has made for a trial is no part of the work. */
    private static final Pattern ELSEWHERE =
            Pattern.compile("\\$\\(mktemp -d|(?:^|[;&\\n] *)git (?:-C \\S+ )?init\\b(?=[^\\n;&]*(?:/tmp/|\\$))");

    /** The first line of a here-document or of a quoted text, after -m or -F. */
    private static final Pattern MESSAGE = Pattern.compile(
            "<<-?\\s*['\"]?\\w+['\"]?[^\\n]*\\n\\s*([^\\n]+)|(?<!\\S)(?:-[aqsnv]*m|--message)[ =]?(?!\"\\$\\()(?:\"((?:[^\"\\\\\\n]|\\\\.)++)|\\$?'([^'\\n]++)|([^\\s'\"]+))");

    /** A commit by the start of its hash, which is empty where git did not print it. */
    public record Printed(String hash, String subject) {}

    public static List<CommitCall> among(SearchIndex index, List<Call> calls) {
        List<Call> shell = calls.stream().filter(Call::isShell).toList();
        Map<Long, String> commands = index.texts(shell.stream().map(Call::turn).toList(), false);
        List<CommitCall> found = new ArrayList<>();
        for (Call call : shell) {
            String command = commands.getOrDefault(call.turn().id(), "");
            if (runsCommit(command)) {
                Map<Long, String> outputs = index.texts(call.outputs(), false);
                List<Printed> printed = call.outputs().stream()
                        .flatMap(output -> REPORT.matcher(outputs.getOrDefault(output.id(), ""))
                                .results())
                        .map(report ->
                                new Printed(report.group(1), report.group(2).strip()))
                        .distinct()
                        .toList();
                boolean seemsDone = call.ran()
                        && !call.failed()
                        && SILENCED.matcher(command).find()
                        && outputs.values().stream()
                                .noneMatch(output -> NOT_DONE.matcher(output).find());
                found.add(new CommitCall(call, command, printed, seemsDone));
            }
        }
        return found;
    }

    /** The commits that it made. Where git was told to be quiet, their subjects come from the command. */
    public List<Printed> made() {
        if (ELSEWHERE.matcher(command).find()) {
            return List.of();
        }
        if (!printed.isEmpty() || !seemsDone) {
            return printed;
        }
        return COMMITS.matcher(command)
                .results()
                .flatMap(commit -> MESSAGE.matcher(command)
                        .region(commit.end(), command.length())
                        .results()
                        .limit(1))
                .map(message -> IntStream.rangeClosed(1, message.groupCount())
                        .mapToObj(message::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(""))
                .map(subject -> new Printed(
                        "",
                        subject.replaceFirst("\\\\n.*", "").replace("\\", "").strip()))
                .distinct()
                .toList();
    }

    /** Whether it gives a commit this subject. Quotes and escapes do not count. */
    public boolean hasSubject(String subject) {
        String plain = subject.replaceAll("['\"\\\\]", "");
        return !plain.isBlank()
                && (printed.stream().anyMatch(commit -> commit.subject.equals(subject))
                        || Pattern.compile("(?m)(?:^|m[ =]?\\$?)\\s*" + Pattern.quote(plain)
                                        + "(?:$|\\s+(?:[-&|;>]|2>)|;|\\\\n)")
                                .matcher(command.replace("\\n", "\n").replaceAll("['\"\\\\]", ""))
                                .find());
    }

    /** Text that only mentions the command, as in a search for it, has it after something other than a separator. */
    private static boolean runsCommit(String command) {
        return command.contains("commit")
                && COMMITS.matcher(command).results().anyMatch(commit -> {
                    String before = command.substring(command.lastIndexOf('\n', commit.start()) + 1, commit.start());
                    return before.matches(
                                    "(?:.*[;&|(])?\\s*(?:\\w+=(?:\"[^\"]*\"|'[^']*'|\\S*) +|(?:env|rtk|then|do|command|cmd:) +)*")
                            && !command.startsWith(" --dry-run", commit.end());
                });
    }
}
