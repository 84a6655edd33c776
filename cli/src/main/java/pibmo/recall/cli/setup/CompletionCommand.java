package pibmo.recall.cli.setup;

import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import picocli.CommandLine.Command;

/** Prints the shells' completion script. */
@Command(
        name = "completion",
        description = "Print the completion script for bash and zsh.",
        footer = {"", "Example, in ~/.zshrc:", "  source <(recall completion)"})
public final class CompletionCommand extends Subcommand {
    @Override
    protected int run(Invocation invocation) {
        String script = top().completionScript();
        invocation.document().put("script", script);
        script.lines().forEach(invocation::print);
        return ExitCode.DONE;
    }
}
