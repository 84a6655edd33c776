package pibmo.recall.cli.read;

import java.time.Clock;
import java.util.List;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.digest.Digest;
import pibmo.recall.history.digest.DigestMarkdown;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Prints a stand-up as Markdown. */
@Command(
        name = "digest",
        description =
                "Sum up your work by project, as Markdown. It has what was asked, committed and changed, and what is open. Without --since, it starts with the last working day.",
        footer = {"", "Examples:", "  recall digest", "  recall digest --since monday --project shop"})
public final class DigestCommand extends ReadingCommand {
    @Mixin
    private final FilterOptions filters = new FilterOptions();

    @Override
    protected int run(Invocation invocation, Index index) {
        Clock clock = invocation.host().clock();
        invocation.document().put("projects", List.of());
        Filter filter = filters.filter(invocation.host());
        int limit = filters.limit(Digest.USUAL_CONVERSATIONS);
        Digest digest = index.read(searchIndex -> Digest.of(searchIndex, filter, limit, clock));
        digest.addTo(invocation.document());
        invocation.printText(DigestMarkdown.of(digest, clock.getZone()));
        return ExitCode.DONE;
    }
}
