package pibmo.recall.cli.memory;

import java.util.List;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.read.ReadingCommand;
import pibmo.recall.history.index.Index;
import pibmo.recall.memory.lessons.Advice;
import pibmo.recall.memory.lessons.Lesson;
import pibmo.recall.memory.lessons.Lessons;
import pibmo.recall.memory.lessons.MemoryReview;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Proposes notes, and reviews the memory files. */
@Command(
        name = "distill",
        description = "Propose notes from what happened, and review the memory files. Changes nothing.",
        footer = {"", "Example:", "  recall distill --limit 10"})
public final class DistillCommand extends ReadingCommand {
    @Mixin
    private LearningOptions options = new LearningOptions();

    @Option(names = "--limit", paramLabel = "N", description = "The most candidates, and the most advice. Default: 20.")
    private int limit = 20;

    private record Answer(Lessons lessons, List<Advice> advice) {}

    @Override
    protected int run(Invocation invocation, Index index) {
        LearningOptions.requireLimit(limit);
        Answer answer = options.ask(
                invocation,
                index,
                scope -> ready ->
                        new Answer(Lessons.of(ready, scope), MemoryReview.of(invocation.host(), ready, scope)));
        List<Lesson> candidates = answer.lessons.candidates(limit);
        List<Advice> advice = answer.advice.stream().limit(limit).toList();
        invocation
                .document()
                .put("candidates", candidates.stream().map(Lesson::toJson).toList())
                .put("advice", advice.stream().map(Advice::toJson).toList());
        LearningOptions.sayWhatWasRead(invocation, answer.lessons);
        for (Lesson lesson : candidates) {
            invocation.print(lesson.kind().id() + ": " + lesson.text());
            invocation.print("    " + Formats.count(lesson.conversations(), "conversation") + "  "
                    + String.join(" ", lesson.refs()));
        }
        invocation.print(
                candidates.isEmpty()
                        ? "There is nothing to propose as a note."
                        : "These are guesses. \"recall show REF\" checks one; \"recall remember TEXT --from REF\" keeps it.");
        for (Advice one : advice) {
            invocation.print("");
            invocation.print(invocation.host().abbreviate(one.path()) + ": " + one.problem());
            invocation.print("    " + one.remedy());
        }
        return ExitCode.DONE;
    }
}
