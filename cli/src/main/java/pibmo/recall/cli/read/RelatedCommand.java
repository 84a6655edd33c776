package pibmo.recall.cli.read;

import java.util.List;
import org.jspecify.annotations.Nullable;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.read.LatestWork;
import pibmo.recall.history.read.Related;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Lists the conversations that are related to one. */
@Command(
        name = "related",
        description = "List the conversations that share a repository, a branch or files with one. Says which.",
        footer = {"", "Examples:", "  recall related", "  recall related 0f3a --since 2w"})
public final class RelatedCommand extends ReadingCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "ID",
            description = "The start of a conversation's id, or a ref. Default: the latest work in this project.")
    private @Nullable String target;

    @Mixin
    private final FilterOptions filters = new FilterOptions();

    @Override
    protected int run(Invocation invocation, Index index) {
        invocation.document().put("related", List.of());
        Filter filter = filters.filter(invocation.host());
        int limit = filters.limit(10);
        List<Related> all = index.read(searchIndex -> {
            Conversation one = target == null
                    ? LatestWork.inProject(invocation.host(), searchIndex, filters.project())
                    : searchIndex.topOf(target);
            invocation.document().put("related_to", one.id());
            if (target == null) {
                invocation.print("Related to the latest work here, " + one.id() + "  " + one.title());
            }
            List<Related> found = Related.to(searchIndex, one, filter);
            if (found.isEmpty()) {
                throw Failure.nothingFound(
                        "no other conversation shares a repository, a branch or files with " + one.id() + ".");
            }
            return found;
        });
        List<Related> shown = all.stream().limit(limit).toList();
        invocation.document().put("related", shown.stream().map(Related::toJson).toList());
        for (Related related : shown) {
            printEntry(
                    invocation,
                    related.conversation().id(),
                    related.conversation(),
                    related.conversation().last());
            invocation.print("    why: " + String.join("; ", related.reasons()));
        }
        sayIfCut(invocation, shown.size(), all.size());
        return ExitCode.DONE;
    }
}
