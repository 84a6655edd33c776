package pibmo.recall.cli.read;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Page;
import pibmo.recall.history.read.Passage;
import pibmo.recall.host.Failure;
import pibmo.recall.host.ShellWord;
import pibmo.recall.server.view.MarkdownExport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a passage of a conversation, with the commands that lead on. */
@Command(
        name = "show",
        description = "Show a turn in its place, or a conversation from its start.",
        footer = {
            "",
            "Examples:",
            "  recall show 0f3a91c2:e0418b49 --around 5",
            "  recall show 0f3a --tail 10",
            "  recall show 0f3a --prompts"
        })
public final class ShowCommand extends ReadingCommand {

    @Parameters(paramLabel = "REF|ID", description = "A turn's ref, or the start of a conversation's id.")
    private String target = "";

    @Option(names = "--around", paramLabel = "N", description = "The turns to show on each side of a ref. Default: 3.")
    private @Nullable Integer around;

    @Option(names = "--onward", description = "Show from a ref on.")
    private boolean onward;

    @Option(
            names = "--tail",
            paramLabel = "N",
            arity = "0..1",
            fallbackValue = "10",
            description = "Show the last turns: 10, or as many as given.")
    private @Nullable Integer tail;

    @Option(names = "--prompts", description = "Show only what you said.")
    private boolean prompts;

    @Option(names = "--dialogue", description = "Show only what you and the assistant said.")
    private boolean dialogue;

    @Option(names = "--thinking", description = "Also show the model's thinking.")
    private boolean thinking;

    @Option(names = "--subagents", description = "Also show the subagents' turns.")
    private boolean subagents;

    @Option(names = "--max-chars", paramLabel = "N", description = "The most text to show. Default: 16000.")
    private int maxChars = 16_000;

    @Option(names = "--offset", paramLabel = "N", description = "The characters to skip in the ref's own turn.")
    private int offset;

    @Option(names = "--reveal", description = "Do not mask secrets.")
    private boolean reveal;

    @Override
    protected int run(Invocation invocation, Index index) {
        if (maxChars < 1
                || maxChars > 100_000_000
                || offset < 0
                || (around != null && around < 0)
                || (tail != null && tail < 1)) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "--max-chars must be from 1 to 100000000, --tail 1 or more, and --around and --offset 0 or more.");
        }
        Passage passage = new Passage(
                target,
                new Dialogue.Choice(Dialogue.Form.of(prompts, dialogue), thinking, subagents),
                Optional.ofNullable(around),
                onward,
                Optional.ofNullable(tail));
        return index.read(searchIndex -> {
            Page page = passage.read(searchIndex, new Page.Limits(maxChars, offset, reveal));
            return print(
                    invocation,
                    page,
                    searchIndex.replacementOf(page.dialogue().conversation().number()));
        });
    }

    private int print(Invocation invocation, Page page, Optional<String> replacement) {
        Conversation conversation = page.dialogue().conversation();
        invocation
                .document()
                .putAll(conversation.toJson())
                .put("turns", page.turns().stream().map(Page.Shown::toJson).toList())
                .put("turns_before", page.first())
                .put("turns_after", page.after())
                .put("previous", page.previous().orElse(null))
                .put("next", page.next().orElse(null));
        printEntry(invocation, conversation.id(), conversation, conversation.first());
        replacement.ifPresent(ref -> {
            invocation.document().put("replaced_by", ref);
            invocation.print("This note is no longer current. It was replaced by " + ref + ".");
        });
        String flags = flagsToRepeat(invocation);
        page.previous()
                .ifPresent(ref -> invocation.print("[" + Formats.count(page.first(), "earlier turn") + ": recall show "
                        + ShellWord.quote(ref) + flags + "]"));
        for (Page.Shown shown : page.turns()) {
            invocation.print("");
            invocation.print(
                    "--- " + MarkdownExport.heading(shown, invocation.host().clock()));
            invocation.printText(shown.text());
            if (shown.cut() > 0) {
                invocation.print("[" + Formats.count(shown.cut(), "more character") + " cut: recall show "
                        + ShellWord.quote(shown.ref()) + " --around 0 --offset "
                        + (shown.skipped() + shown.text().length()) + flags + "]");
            }
        }
        page.next()
                .ifPresent(ref -> invocation.print("[" + Formats.count(page.after(), "later turn") + ": recall show "
                        + ShellWord.quote(ref) + " --onward" + flags + "]"));
        return ExitCode.DONE;
    }

    private String flagsToRepeat(Invocation invocation) {
        return (prompts ? " --prompts" : "")
                + (dialogue ? " --dialogue" : "")
                + (thinking ? " --thinking" : "")
                + (subagents ? " --subagents" : "")
                + (reveal ? " --reveal" : "")
                + invocation
                        .rootFlag()
                        .map(root -> " --root " + ShellWord.quote(root))
                        .orElse("");
    }
}
