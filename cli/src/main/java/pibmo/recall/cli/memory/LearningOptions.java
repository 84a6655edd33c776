package pibmo.recall.cli.memory;

import java.util.function.Function;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.index.Index;
import pibmo.recall.host.Failure;
import pibmo.recall.memory.evidence.ProjectScope;
import pibmo.recall.memory.lessons.Lessons;
import picocli.CommandLine.Option;

/** Declares the option by which distill, graph and what-do-you-know choose a project, and says what they looked at. */
final class LearningOptions {
    private static final int MOST = 1_000;

    @Option(names = "--project", paramLabel = "DIR", description = "A folder or a name. Default: this folder.")
    private String project = "";

    /** What was found, and where. */
    record Scoped<T>(ProjectScope scope, T answer) {}

    <T> T ask(Invocation invocation, Index index, Function<ProjectScope, Index.Work<T>> question) {
        Scoped<T> found = index.read(ready -> {
            ProjectScope scope = ProjectScope.of(invocation.host(), ready, project);
            return new Scoped<>(scope, question.apply(scope).on(ready));
        });
        invocation
                .document()
                .put("project", found.scope.project().isEmpty() ? null : found.scope.project())
                .put("all_projects", found.scope.project().isEmpty());
        if (found.scope.widened()) {
            invocation.print("No conversation was held in this folder, so this is from all projects.");
        }
        return found.answer;
    }

    static void requireWithin(String option, int value, int most) {
        if (value < 1 || value > most) {
            throw new Failure(Failure.Kind.USAGE, option + " must be from 1 to " + most + ".");
        }
    }

    static void requireLimit(int limit) {
        requireWithin("--limit", limit, MOST);
    }

    static void sayWhatWasRead(Invocation invocation, Lessons lessons) {
        invocation.document().put("complete", lessons.read() == lessons.total());
        if (lessons.read() < lessons.total()) {
            invocation.print("This is from the latest " + Formats.number(lessons.read()) + " of "
                    + Formats.count(lessons.total(), "conversation") + ".");
        }
    }
}
