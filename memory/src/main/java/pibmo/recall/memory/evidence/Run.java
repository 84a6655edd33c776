package pibmo.recall.memory.evidence;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.history.read.CommandKind;
import pibmo.recall.transcript.parse.ShellLine;

/**
 * Holds one shell command and how it ended.
 *
 * @param line as it was run, without the assistant's description
 * @param commands see {@link #commandsIn}, and {@code checks} those of them that build, test or lint
 * @param output the ref of the output that shows a failure, else that of its first output or of the call
 * @param shown its output, which is read only for a failure, a check or a commit
 * @param position its place among the conversation's steps
 */
public record Run(
        String line,
        List<String> commands,
        List<String> checks,
        Outcome outcome,
        Evidence call,
        Evidence output,
        String shown,
        int position) {
    /** How a command ended. */
    public enum Outcome {
        PASSED,
        FAILED,
        /** It has no output, or went on in the background. */
        UNKNOWN
    }

    private static final Pattern REDIRECTION = Pattern.compile("\\d?[<>].*");

    /** What is left of a last argument that another command makes, as in {@code -m "$(cat …)"}. */
    private static final Pattern SUBSTITUTED = Pattern.compile("(?: -\\S++)? \\$$");

    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:=@,+~$-]++");

    /** The simple commands of a line that do more than look, without variables and redirections. */
    public static List<String> commandsIn(String line) {
        return ShellLine.commandsOf(line).stream()
                .map(words -> words.stream()
                        .takeWhile(REDIRECTION.asMatchPredicate().negate())
                        .map(word -> PLAIN_WORD.matcher(word).matches() ? word : "'" + word + "'")
                        .collect(Collectors.joining(" ")))
                .map(command -> SUBSTITUTED.matcher(command).replaceFirst(""))
                .filter(command -> !CommandKind.in(command).isEmpty())
                .toList();
    }

    /** Whether a command builds, tests or lints. */
    public static boolean isCheck(String command) {
        return CommandKind.in(command).stream().anyMatch(CommandKind::isCheck);
    }

    public Optional<ErrorLine> error() {
        return outcome == Outcome.FAILED ? ErrorLine.in(shown) : Optional.empty();
    }
}
