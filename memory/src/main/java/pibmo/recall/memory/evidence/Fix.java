package pibmo.recall.memory.evidence;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Holds an error, and what changed between its last sighting and the next time that its command passed.
 *
 * @param command the simple command that failed and then passed
 * @param edits those made in between
 * @param commands those that passed in between and may have changed something
 */
public record Fix(ErrorLine error, String command, Run failed, Run passed, List<Work.Touch> edits, List<Run> commands) {
    /** After more steps than this, too much has happened to say what helped. */
    private static final int MOST_STEPS = 30;

    public static List<Fix> in(Work work) {
        List<Fix> fixes = new ArrayList<>();
        List<Run> runs = work.runs();
        for (int at = 0; at < runs.size(); at++) {
            Run failed = runs.get(at);
            List<Run> later = runs.subList(at + 1, runs.size());
            failed.error().flatMap(error -> after(work, failed, error, later)).ifPresent(fixes::add);
        }
        return fixes;
    }

    /** The command of a line that its failure is put down to: its only one, or its last if that is a check. */
    public static Optional<String> blamedIn(Run run) {
        return run.commands().stream()
                .reduce((first, second) -> second)
                .filter(last -> run.commands().size() == 1 || run.checks().contains(last));
    }

    public List<String> files() {
        return edits.stream().map(Work.Touch::path).distinct().toList();
    }

    private static Optional<Fix> after(Work work, Run failed, ErrorLine error, List<Run> later) {
        Optional<String> blamed = blamedIn(failed);
        if (blamed.isEmpty()) {
            return Optional.empty();
        }
        List<Run> between = new ArrayList<>();
        for (Run next : later) {
            if (next.position() - failed.position() > MOST_STEPS) {
                break;
            }
            List<String> commands = next.commands();
            if (commands.stream().anyMatch(command -> (" " + command + " ").contains(" " + blamed.get() + " "))) {
                // A second failure has its own fix, and need not show whether the first error was gone.
                return next.outcome() == Run.Outcome.PASSED
                        ? Optional.of(new Fix(
                                error,
                                blamed.get(),
                                failed,
                                next,
                                work.editsBetween(failed.position(), next.position() + 1),
                                between))
                        : Optional.empty();
            }
            if (next.outcome() == Run.Outcome.PASSED
                    && !commands.isEmpty()
                    && next.checks().isEmpty()) {
                between.add(next);
            }
        }
        return Optional.empty();
    }
}
