package pibmo.recall.cli.setup;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.ClientIds;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Registers Recall with the chosen clients. */
@Command(
        name = "connect",
        description =
                "Give the clients Recall's hooks, MCP server and skill. The hooks keep a conversation as it ends.",
        footer = {"", "Examples:", "  recall connect --dry-run", "  recall connect ${sys:recall.help.client} --brief"})
public final class ConnectCommand extends Subcommand {
    @Parameters(
            arity = "0..*",
            paramLabel = "CLIENT",
            completionCandidates = ClientIds.class,
            description = "${sys:recall.help.ids}. Default: those that are installed.")
    private List<Client> clients = new ArrayList<>();

    @Option(
            names = "--brief",
            negatable = true,
            description = "Start each new conversation with a brief of the last one in its folder.")
    private @Nullable Boolean brief;

    @Option(names = "--dry-run", description = "Write nothing. Name the files that would change.")
    private boolean dryRun;

    @Override
    protected int run(Invocation invocation) {
        invocation.document().put("dry_run", dryRun).put("clients", List.of());
        Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
        if (root.isCopy()) {
            throw new Failure(
                    root.folder()
                            + " is a consolidated root, which hooks cannot write to. Name this machine's own archive with --root.");
        }
        ConfigFile.read(root);
        Connections connections = new Connections(invocation, dryRun);
        List<Client> chosen = clients.isEmpty()
                ? connections.installed()
                : clients.stream().distinct().toList();
        if (chosen.isEmpty()) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "none of " + Clients.ids("and") + " is installed here. To connect one all the same, name it.");
        }
        return connections.connect(connections.plan(chosen, root, Optional.ofNullable(brief)));
    }
}
