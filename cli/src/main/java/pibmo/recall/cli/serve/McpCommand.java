package pibmo.recall.cli.serve;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.installer.process.IndexRun;
import pibmo.recall.server.mcp.Mcp;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Serves MCP on standard input and output. */
@Command(
        name = "mcp",
        description =
                "Serve the archive to an agent, as MCP on standard input and output. \"recall connect\" sets that up.")
public final class McpCommand extends Subcommand {
    @Option(names = "--read-only", description = "Offer no tool that writes a note or a vault page.")
    private boolean readOnly;

    @Override
    protected int run(Invocation invocation) {
        invocation.setJson(false);
        Root root = invocation.findRoot(RootChoice.Purpose.READ).root();
        if (invocation.canAsk()) {
            invocation
                    .terminal()
                    .note("This waits for an MCP client; \"recall connect\" tells the clients of it. Ctrl-D ends it.");
        }
        Mcp.serve(
                invocation.host(),
                root,
                new IndexRun(invocation.host(), root)::start,
                readOnly,
                System.in,
                new FileOutputStream(FileDescriptor.out));
        return ExitCode.DONE;
    }

    @Override
    protected boolean isInteractive() {
        return false;
    }
}
