package pibmo.recall.cli;

import picocli.CommandLine.Command;

/** Prints the shells' completion script. */
@Command(
        name = "completion",
        description = "Print the completion script for bash and zsh.",
        footer = {"", "Example, in ~/.zshrc:", "  source <(recall completion)"})
final class CompletionCommand extends Subcommand {
    @Override
    int run(Invocation invocation) {
        String script = top().completionScript();
        invocation.document().put("script", script);
        script.lines().forEach(invocation::print);
        return ExitCode.DONE;
    }
}
