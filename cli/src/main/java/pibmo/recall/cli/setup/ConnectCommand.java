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
import pibmo.recall.installer.connect.Connection;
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
            completionCandidates = ClientIds.Connectable.class,
            description = "${sys:recall.help.connectable}. Default: those that are installed.")
    private List<Client> clients = new ArrayList<>();

    @Option(
            names = "--brief",
            negatable = true,
            description = "Give each conversation what \"recall context\" prints, at its start and after a compaction.")
    private @Nullable Boolean brief;

    @Option(
            names = "--remote",
            paramLabel = "HOST",
            description = "Use that machine's archive instead, through \"ssh HOST recall mcp\".")
    private @Nullable String remote;

    @Option(names = "--dry-run", description = "Write nothing. Name the files that would change.")
    private boolean dryRun;

    @Override
    protected int run(Invocation invocation) {
        invocation.document().put("dry_run", dryRun).put("clients", List.of());
        Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
        if (remote == null) {
            requireOwnArchive(root);
        } else if (remote.isBlank() || Boolean.TRUE.equals(brief)) {
            throw new Failure(
                    Failure.Kind.USAGE, "--remote takes a host, and sets no hooks, so it cannot go with --brief.");
        }
        Connections connections = new Connections(invocation, dryRun);
        List<Client> chosen = clients.isEmpty()
                ? connections.installed()
                : clients.stream().distinct().toList();
        if (chosen.isEmpty()) {
            throw Failure.nothingFound("none of " + Clients.ids(Client::isConnectable, "and")
                    + " is installed here. To connect one all the same, name it.");
        }
        List<Connection> planned = connections.plan(chosen, root, Optional.ofNullable(brief));
        return remote == null
                ? connections.connect(planned)
                : connectTo(remote.strip(), invocation, connections, planned);
    }

    /** The host may only be down for now, so a failed trial is a warning. */
    private int connectTo(String host, Invocation invocation, Connections connections, List<Connection> planned) {
        int exitCode = connections.connect(
                planned.stream().map(one -> one.toHost(host)).toList());
        invocation.print(
                "The clients use the archive on " + host + ". Nothing keeps this machine's conversations there.");
        if (!dryRun) {
            Connection.troubleWith(invocation.host(), host).ifPresent(invocation.terminal()::warning);
        }
        return exitCode;
    }

    private static void requireOwnArchive(Root root) {
        if (root.isCopy()) {
            throw new Failure(root.folder()
                    + " is a destination, which hooks cannot write to. Name this machine's own archive with --root.");
        }
        ConfigFile.read(root);
    }
}
