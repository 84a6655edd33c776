package pibmo.recall.cli.read;

import java.util.List;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Lists conversations. */
@Command(
        name = "list",
        description = "List the latest conversations.",
        footer = {"", "Examples:", "  recall list --project . --since 1w", "  recall list --deleted"})
public final class ListCommand extends ReadingCommand {
    @Mixin
    private final FilterOptions filters = new FilterOptions();

    @Override
    protected int run(Invocation invocation, Index index) {
        invocation.document().put("conversations", List.of());
        Filter filter = filters.filter(invocation.host());
        int limit = filters.limit(20);
        return index.read(searchIndex -> {
            List<Conversation> found = searchIndex.conversations(filter, limit);
            if (found.isEmpty()) {
                throw Failure.nothingFound(whyEmpty(filter));
            }
            invocation
                    .document()
                    .put(
                            "conversations",
                            found.stream().map(Conversation::toJson).toList());
            found.forEach(conversation -> printEntry(invocation, conversation.id(), conversation, conversation.last()));
            sayIfCut(invocation, found.size(), searchIndex.size(filter).conversations());
            return ExitCode.DONE;
        });
    }

    private static String whyEmpty(Filter filter) {
        if (filter.onlyDeleted()) {
            return "the last sync found no deleted conversation that fits. To look again, run \"recall sync\" first.";
        }
        return filter.equals(Filter.NONE)
                ? "the archive has no conversation yet. \"recall sync\" keeps what is new."
                : "the archive has no conversation within these filters.";
    }
}
