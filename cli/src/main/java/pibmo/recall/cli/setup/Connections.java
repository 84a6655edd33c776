package pibmo.recall.cli.setup;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.host.Failure;
import pibmo.recall.installer.InstalledProgram;
import pibmo.recall.installer.connect.Connection;
import pibmo.recall.installer.connect.ConnectionManager;
import pibmo.recall.installer.process.ThisProgram;

/** Connects or disconnects some clients and reports it. One that is refused does not stop the others. */
final class Connections {
    @FunctionalInterface
    private interface Operation {
        ConnectionManager.Result on(Connection connection) throws DiskException;
    }

    private final Invocation invocation;
    private final ConnectionManager manager;
    private final boolean dryRun;

    Connections(Invocation invocation, boolean dryRun) {
        this.invocation = invocation;
        this.manager = new ConnectionManager(invocation.host());
        this.dryRun = dryRun;
    }

    /** The installed clients that can be connected. */
    List<Client> installed() {
        return Clients.ALL.stream()
                .filter(client -> client.isConnectable() && manager.isInstalled(client))
                .toList();
    }

    List<Connection> recorded() {
        return manager.connections();
    }

    /** With the installed program if there is one, since its place outlasts upgrades. A brief stays as it was chosen. */
    Connection plan(Client client, Path folder, Root root, Optional<Boolean> brief) {
        Path installed = InstalledProgram.of(invocation.host()).launcher();
        return new Connection(
                client,
                folder,
                Files.isExecutable(installed) ? installed : ThisProgram.launcher(),
                root.folder(),
                brief.orElseGet(() ->
                        recorded().stream().anyMatch(known -> known.folder().equals(folder) && known.brief())));
    }

    List<Connection> plan(List<Client> clients, Root root, Optional<Boolean> brief) {
        return clients.stream()
                .map(client -> plan(client, client.settingsFolder(invocation.host()), root, brief))
                .toList();
    }

    /** Returns the exit code. */
    int connect(List<Connection> connections) {
        return each(connections, "connected", connection -> {
            // The two kinds have different parts, and none of the other kind's may stay behind.
            for (Connection earlier : recorded()) {
                if (earlier.folder().equals(connection.folder()) && earlier.isRemote() != connection.isRemote()) {
                    manager.disconnect(earlier, dryRun);
                }
            }
            return manager.connect(connection, dryRun);
        });
    }

    int disconnect(List<Connection> connections) {
        return each(connections, "disconnected", connection -> manager.disconnect(connection, dryRun));
    }

    private int each(List<Connection> connections, String verb, Operation step) {
        List<JsonObject> clients = new ArrayList<>();
        List<JsonObject> errors = new ArrayList<>();
        for (Connection connection : connections) {
            try {
                ConnectionManager.Result result = step.on(connection);
                clients.add(connection.toJson().put("changed", result.changed()).put("notes", result.notes()));
                invocation.print(connection.client().id()
                        + (result.changed().isEmpty()
                                ? " is already " + verb + "."
                                : dryRun ? " would be " + verb + ", in" : " is now " + verb + ", in"));
                result.changed()
                        .forEach(file ->
                                invocation.print("    " + invocation.host().abbreviate(file)));
                result.notes().forEach(note -> invocation.print("  " + note));
            } catch (DiskException | Failure e) {
                String message = e instanceof DiskException disk ? disk.advice() : String.valueOf(e.getMessage());
                invocation.terminal().error(connection.client().id() + " was not " + verb + ": " + message);
                errors.add(new Problem(connection.folder().toString(), message).toJson());
            }
        }
        invocation.document().put("clients", clients).put("errors", errors);
        if (!dryRun && Files.isDirectory(manager.folder()) && !clients.isEmpty()) {
            invocation.print("Running clients notice this at their next start. Backups are in "
                    + invocation.host().abbreviate(manager.folder()) + ".");
        }
        return errors.isEmpty() ? ExitCode.DONE : clients.isEmpty() ? ExitCode.FAILED : ExitCode.PARTIAL;
    }
}
