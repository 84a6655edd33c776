package pibmo.recall.cli.read;

import java.time.Instant;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.cli.terminal.ProgressListener;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Index;

/** Opens the index for a command that answers from it. */
public abstract class ReadingCommand extends Subcommand {
    protected abstract int run(Invocation invocation, Index index);

    @Override
    protected final int run(Invocation invocation) {
        Root root = invocation.findRoot(RootChoice.Purpose.READ).root();
        try (ProgressListener listener = new ProgressListener(invocation.terminal(), "Indexing")) {
            return run(invocation, new Index(invocation.host(), root, listener));
        }
    }

    /** Describes a conversation, as in "2026-12-25 09:30  CLIENT  ~/code/shop (main)  deleted by the client". */
    static String about(Invocation invocation, Conversation conversation, Instant time) {

        return Formats.time(time, invocation.host().clock()).replaceFirst(":\\d\\d$", "") + "  " + conversation.client()
                + "  "
                + conversation.project(invocation.host())
                + (conversation.branch().isEmpty() ? "" : " (" + conversation.branch() + ")")
                + (conversation.deleted() ? "  deleted by the client" : "");
    }

    /** Two lines for a conversation in a list. */
    static void printEntry(Invocation invocation, String handle, Conversation conversation, Instant time) {
        invocation.print(handle + "  " + conversation.title());
        invocation.print("    " + about(invocation, conversation, time));
    }

    static void sayIfCut(Invocation invocation, int shown, long all) {
        invocation.document().put("total", all);
        if (shown < all) {
            invocation.print(
                    Formats.number(all - shown) + " more. Raise --limit, or narrow it with --since or --project.");
        }
    }
}
