package pibmo.recall.cli.read;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.read.Brief;
import pibmo.recall.history.read.LatestWork;
import pibmo.recall.history.read.Resume;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a brief of a conversation, for carrying on where it stopped. */
@Command(
        name = "brief",
        description = "Say what it takes to pick a conversation's work up.",
        footer = {"", "Examples:", "  recall brief", "  recall brief --project shop", "  recall brief 0f3a"})
public final class BriefCommand extends ReadingCommand {
    private static final int MOST_LISTED = 15;

    @Parameters(
            arity = "0..1",
            paramLabel = "ID",
            description = "The start of a conversation's id, or a ref. Default: the latest work in this project.")
    private @Nullable String target;

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "A folder or a name, for the latest work in that project.")
    private String project = "";

    @Override
    protected int run(Invocation invocation, Index index) {
        if (target != null && !project.isBlank()) {
            throw new Failure(Failure.Kind.USAGE, "give either an id or --project.");
        }
        return index.read(searchIndex -> {
            Conversation conversation = target == null
                    ? LatestWork.inProject(invocation.host(), searchIndex, project)
                    : searchIndex.topOf(target);
            print(
                    invocation,
                    Brief.of(invocation.host(), searchIndex, conversation),
                    Resume.afterRestoring(invocation.host(), searchIndex, conversation, invocation.namedRoot()));
            return ExitCode.DONE;
        });
    }

    private static void print(Invocation invocation, Brief brief, String resume) {
        brief.addTo(invocation.document());
        Conversation conversation = brief.conversation();
        printEntry(invocation, conversation.id(), conversation, conversation.last());
        row(invocation, "Goal", brief.goal());
        row(invocation, "Last request", brief.lastRequest());
        row(invocation, "Last reply", brief.lastReply());
        rows(invocation, "Open todos", brief.openTodos());
        rows(invocation, "Edited", brief.editedFiles());
        row(invocation, "Last failure", brief.failingCommand());
        row(invocation, "", brief.failure());
        row(invocation, "Ended", brief.interrupted() ? "interrupted, with no final reply" : "with a reply");
        row(
                invocation,
                "Branch",
                brief.branchExists()
                        .map(exists -> conversation.branch() + (exists ? " still exists" : " no longer exists"))
                        .orElse(
                                conversation.branch().isEmpty()
                                        ? ""
                                        : conversation.branch() + "; its repository is not here"));
        row(invocation, "Resume", resume);
    }

    private static void rows(Invocation invocation, String label, List<String> items) {
        for (int at = 0; at < Math.min(items.size(), MOST_LISTED); at++) {
            row(invocation, at == 0 ? label : "", items.get(at));
        }
        row(
                invocation,
                "",
                items.size() > MOST_LISTED ? "and " + (items.size() - MOST_LISTED) + " more, which --json lists" : "");
    }

    private static void row(Invocation invocation, String label, String text) {
        if (!text.isEmpty()) {
            invocation.print(String.format(Locale.ROOT, "%-14s%s", label, text));
        }
    }
}
