package pibmo.recall.cli.memory;

import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.read.ReadingCommand;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.search.Search;
import pibmo.recall.host.Host;
import pibmo.recall.memory.context.Context;
import pibmo.recall.memory.context.Instructions;
import pibmo.recall.memory.context.ProjectContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints what the start hook gives a conversation. */
@Command(
        name = "context",
        description = "Print what a new conversation here is given: the notes, the vault's pages and the latest work.",
        footer = {"", "Examples:", "  recall context", "  recall context --after-compaction 0f3a"})
public final class ContextCommand extends ReadingCommand {
    @Option(
            names = "--after-compaction",
            paramLabel = "ID",
            description = "Print instead your own instructions and corrections from that conversation.")
    private String compacted = "";

    @Option(names = "--max-chars", paramLabel = "N", description = "Default: RECALL_CONTEXT_CHARS, or 2000.")
    private String budget = "";

    @Override
    protected int run(Invocation invocation, Index index) {
        Host host = invocation.host();
        Search.loadAhead(host);
        int most = budget.isEmpty() ? Context.budgetOn(host) : Context.budgetOf("--max-chars", budget);
        Context context = index.read(ready -> compacted.isEmpty()
                ? ProjectContext.of(host, ready, host.workingDirectory(), "", most)
                : Instructions.of(ready, ready.topOf(compacted), most));
        context.addTo(invocation.document());
        if (context.text().isEmpty()) {
            invocation
                    .terminal()
                    .note(
                            compacted.isEmpty()
                                    ? "This project has no note, vault page or conversation yet."
                                    : "That conversation has no instruction of yours.");
        } else {
            invocation.printText(context.text().stripTrailing());
        }
        return ExitCode.DONE;
    }

    @Override
    public boolean isComplete() {
        return true;
    }
}
