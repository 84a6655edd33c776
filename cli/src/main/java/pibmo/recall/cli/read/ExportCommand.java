package pibmo.recall.cli.read;

import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Page;
import pibmo.recall.host.Failure;
import pibmo.recall.server.view.ConversationView;
import pibmo.recall.server.view.MarkdownExport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a whole conversation in the chosen format. */
@Command(
        name = "export",
        description = "Print a whole conversation, with its subagents, as Markdown, HTML or JSON.",
        footer = {"", "Examples:", "  recall export 0f3a >chat.md", "  recall export 0f3a --format html >chat.html"})
public final class ExportCommand extends ReadingCommand {

    enum Form {
        MARKDOWN,
        MD,
        HTML,
        JSON
    }

    @Parameters(paramLabel = "ID", description = "The start of a conversation's id, or a ref.")
    private String target = "";

    @Option(names = "--format", paramLabel = "FORMAT", description = "markdown (the default), html or json.")
    private Form form = Form.MARKDOWN;

    @Option(names = "--dialogue", description = "Leave out all but what you and the assistant said.")
    private boolean onlyDialogue;

    @Option(names = "--thinking", description = "Include the model's thinking.")
    private boolean thinking;

    @Option(names = "--reveal", description = "Do not mask secrets.")
    private boolean reveal;

    @Override
    protected int run(Invocation invocation, Index index) {
        if (form == Form.HTML && invocation.wantsJson()) {
            throw new Failure(Failure.Kind.USAGE, "give either --json or --format html.");
        }
        if (form == Form.JSON) {
            invocation.setJson(true);
        }
        Dialogue.Choice choice = Dialogue.Choice.toExport(onlyDialogue, thinking);
        return index.read(searchIndex -> {
            if (form == Form.HTML) {
                new ConversationView(invocation.host(), searchIndex, searchIndex.topOf(target), invocation.namedRoot())
                        .writeFile(choice, reveal, invocation::printText);
                return ExitCode.DONE;
            }
            Conversation conversation = searchIndex.find(target).conversation();
            Dialogue dialogue =
                    Dialogue.orOfSubagents(searchIndex, new SearchIndex.Target(conversation, Optional.empty()), choice);
            List<Page.Shown> turns = Page.whole(searchIndex, dialogue, reveal);
            if (invocation.wantsJson()) {
                Iterable<JsonObject> each =
                        () -> turns.stream().map(Page.Shown::toJson).iterator();
                invocation.document().putAll(conversation.toJson()).put("turns", new Json.Streamed(each));
                // Now, while the index is open.
                invocation.printDocument();
                return ExitCode.DONE;
            }
            MarkdownExport markdown =
                    new MarkdownExport(invocation.host().clock(), invocation::print, invocation::printText);
            markdown.writeTitle(
                    conversation.title(),
                    conversation.id() + "  " + about(invocation, conversation, conversation.first()));
            turns.forEach(markdown::writeTurn);
            return ExitCode.DONE;
        });
    }
}
