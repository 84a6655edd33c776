package pibmo.recall.cli.memory;

import java.util.List;
import java.util.Locale;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.read.ReadingCommand;
import pibmo.recall.history.index.Index;
import pibmo.recall.memory.lessons.Claim;
import pibmo.recall.memory.lessons.Knowledge;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Lists what Recall believes, by how sure it is. */
@Command(
        name = "what-do-you-know",
        description = "List the strongest claims, the least sure, and those that only an assistant made.",
        footer = {"", "Examples:", "  recall what-do-you-know", "  recall what-do-you-know --about cart"})
public final class WhatDoYouKnowCommand extends ReadingCommand {
    @Mixin
    private LearningOptions options = new LearningOptions();

    @Option(names = "--about", paramLabel = "THING", description = "Only claims that have these words.")
    private String about = "";

    @Option(names = "--limit", paramLabel = "N", description = "The most claims of each group. Default: 10.")
    private int limit = 10;

    @Override
    protected int run(Invocation invocation, Index index) {
        LearningOptions.requireLimit(limit);
        Knowledge knowledge =
                options.ask(invocation, index, scope -> ready -> Knowledge.of(ready, scope, about, limit));
        List<Claim> claims = knowledge.claims();
        invocation.document().put("claims", claims.stream().map(Claim::toJson).toList());
        LearningOptions.sayWhatWasRead(invocation, knowledge.lessons());
        for (int at = 0; at < claims.size(); at++) {
            Claim claim = claims.get(at);
            if (at == 0 || claims.get(at - 1).group() != claim.group()) {
                invocation.print(headingOf(claim.group()));
            }
            invocation.print(String.format(Locale.ROOT, "  %.2f  %s", claim.confidence(), claim.text()));
            invocation.print("        " + claim.origin().id() + "  " + String.join(" ", claim.refs()));
        }
        if (claims.isEmpty()) {
            invocation.print("Nothing is known" + (about.isBlank() ? " yet" : " about that")
                    + ". \"recall search\" finds what was said; \"recall remember TEXT\" saves a note.");
        }
        return ExitCode.DONE;
    }

    private static String headingOf(Claim.Group group) {
        return switch (group) {
            case STRONGEST -> "Strongest:";
            case LEAST_SURE -> "Least sure:";
            case ASSISTANT_ONLY -> "Only an assistant said:";
        };
    }
}
