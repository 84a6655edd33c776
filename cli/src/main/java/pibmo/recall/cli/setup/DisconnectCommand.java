package pibmo.recall.cli.setup;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.ClientIds;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.clients.api.Client;
import pibmo.recall.installer.connect.Connection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Takes Recall out of the chosen clients' settings. */
@Command(
        name = "disconnect",
        description = "Take out of the clients' settings exactly what connect put there.",
        footer = {"", "Example:", "  recall disconnect ${sys:recall.help.client}"})
public final class DisconnectCommand extends Subcommand {
    @Parameters(
            arity = "0..*",
            paramLabel = "CLIENT",
            completionCandidates = ClientIds.Connectable.class,
            description = "${sys:recall.help.connectable}. Default: all.")
    private List<Client> clients = new ArrayList<>();

    @Option(names = "--dry-run", description = "Write nothing. Name the files that would change.")
    private boolean dryRun;

    @Override
    protected int run(Invocation invocation) {
        invocation.document().put("dry_run", dryRun).put("clients", List.of());
        Connections connections = new Connections(invocation, dryRun);
        // Settings that came with the user's dotfiles are in no record here. Any root serves to find Recall's part in
        // them.
        List<Connection> unrecorded =
                connections.plan(connections.installed(), RootChoice.defaultRoot(invocation.host()), Optional.empty());
        Set<Path> folders = new HashSet<>();
        List<Connection> chosen = Stream.concat(connections.recorded().stream(), unrecorded.stream())
                .filter(connection -> folders.add(connection.folder())
                        && (clients.isEmpty() || clients.contains(connection.client())))
                .toList();
        if (chosen.isEmpty()) {
            invocation.print("There is no such client here, so nothing is connected.");
        }
        return connections.disconnect(chosen);
    }
}
