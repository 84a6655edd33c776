package pibmo.recall.history.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.parse.ToolCalls;

/**
 * Holds the last command that failed and was left so. One that was refused, or that only looks at things, is none.
 *
 * @param output the turn that shows the failure
 */
public record StandingFailure(TurnLocation command, TurnLocation output) {
    private static final int LATEST_PROMPTS = 5;
    private static final int LATEST_COMMANDS = 25;

    /** A pipe into {@code tail} hides a check's exit code, and only its output tells. */
    private static final Pattern FAILED_CHECK = Pattern.compile(
            "(?m)^(?:--- )?FAIL(?:ED)?\\b|\\b[1-9]\\d* (?:failed|failing)\\b|\\bBUILD FAIL|^test result: FAILED");

    /**
     * A test or a build stands until the same kind of check passes, or the user has moved on. Any other failure stands
     * only while it is the last command that does anything, since a second try is seldom spelled like the first.
     */
    static Optional<StandingFailure> among(SearchIndex index, List<Step> steps) {
        List<Step> commands = latestOf(steps).stream()
                .filter(step ->
                        step.turn().isCall() && ToolCalls.isShell(step.turn().tool()) && !step.has(Mark.REFUSED))
                .toList();
        commands = commands.subList(Math.max(0, commands.size() - LATEST_COMMANDS), commands.size());
        Map<Long, String> lines = index.texts(commands.stream().map(Step::turn).toList(), false);
        List<CommandKind> passed = new ArrayList<>();
        for (int at = commands.size() - 1; at >= 0; at--) {
            Step step = commands.get(at);
            String line = lines.getOrDefault(step.turn().id(), "");
            List<CommandKind> kinds = CommandKind.in(line);
            List<CommandKind> checks =
                    kinds.stream().filter(CommandKind::isCheck).toList();
            Optional<TurnLocation> failure = step.failure().isEmpty() && !checks.isEmpty() && line.contains("|")
                    ? failedOutputOf(index, step)
                    : step.failure();
            if (failure.isEmpty()) {
                // The last step may have been cut off before it gave any result.
                passed.addAll(step.outputs().isEmpty() && step.equals(steps.get(steps.size() - 1)) ? List.of() : kinds);
            } else if (stands(kinds, checks, passed)) {
                return Optional.of(new StandingFailure(step.turn(), failure.get()));
            }
        }
        return Optional.empty();
    }

    /** Whether a check's output says that it failed, whatever its exit code was. */
    public static boolean showsFailure(String output) {
        return FAILED_CHECK.matcher(output).find();
    }

    private static boolean stands(List<CommandKind> kinds, List<CommandKind> checks, List<CommandKind> passed) {
        return checks.isEmpty()
                ? !kinds.isEmpty() && passed.isEmpty()
                : !checks.stream().allMatch(check -> passed.stream().anyMatch(check::isSettledBy));
    }

    private static Optional<TurnLocation> failedOutputOf(SearchIndex index, Step step) {
        List<TurnLocation> outputs =
                step.outputs().stream().map(Dialogue.Entry::turn).toList();
        Map<Long, String> texts = index.texts(outputs, false);
        return outputs.stream()
                .filter(output -> showsFailure(texts.getOrDefault(output.id(), "")))
                .findFirst();
    }

    private static List<Step> latestOf(List<Step> steps) {
        int from = steps.size();
        for (int prompts = 0; from > 0 && prompts < LATEST_PROMPTS; ) {
            prompts += steps.get(--from).turn().role() == Role.USER ? 1 : 0;
        }
        return steps.subList(from, steps.size());
    }
}
