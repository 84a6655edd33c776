package pibmo.recall.doctor;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.clients.api.Obstacle;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.installer.connect.Connection;
import pibmo.recall.installer.connect.ConnectionManager;

/** Checks that the clients still have what {@code recall connect} gave them, and will act on it. */
final class ConnectionChecks {
    private ConnectionChecks() {}

    static List<Finding> run(Host host, Remedies remedies) throws DiskException {
        ConnectionManager manager = new ConnectionManager(host);
        List<Finding> findings = new ArrayList<>();
        for (Connection connection : manager.connections()) {
            findings.add(judge(manager, connection, remedies));
        }
        return findings.isEmpty()
                ? List.of(Finding.ok(
                        "connect", "no client is connected; \"recall connect\" keeps each conversation as it ends"))
                : findings;
    }

    private static Finding judge(ConnectionManager manager, Connection connection, Remedies remedies)
            throws DiskException {
        String id = "connect." + connection.client().id();
        String remedy = connection.isRemote()
                ? remedies.recall("connect", connection.client().id(), "--remote", connection.remote())
                : remedies.recall("connect", connection.client().id());
        Optional<String> trouble =
                connection.isRemote() ? Connection.troubleWith(manager.host(), connection.remote()) : Optional.empty();
        if (trouble.isPresent()) {
            return Finding.warn(id, trouble.get(), remedy);
        }
        if (!connection.isRemote() && !Files.isExecutable(connection.launcher())) {
            return Finding.warn(
                    id, "its hooks and MCP server run " + connection.launcher() + ", which is gone", remedy);
        }
        if (!connection.isRemote()
                && !Links.same(connection.root(), remedies.root().folder())) {
            return Finding.warn(id, "its hooks and MCP server use another archive, " + connection.root(), remedy);
        }
        try {
            List<Path> lacking = manager.lacking(connection);
            if (!lacking.isEmpty()) {
                return Finding.warn(
                        id,
                        "Recall's part is missing or outdated in "
                                + lacking.stream().map(Path::toString).collect(Collectors.joining(", ")),
                        remedy);
            }
            return judge(id, connection, manager.obstacles(connection));
        } catch (Failure e) {
            return Finding.warn(id, e.getMessage(), remedy);
        }
    }

    private static Finding judge(String id, Connection connection, List<Obstacle> obstacles) {
        if (obstacles.isEmpty()) {
            return Finding.ok(
                    id,
                    connection.client().title() + " is connected"
                            + (connection.isRemote() ? " to " + connection.remote() : "") + ", in "
                            + connection.folder()
                            + connection.limit().map(limit -> ". " + limit).orElse(""));
        }
        return Finding.warn(
                id,
                obstacles.stream().anyMatch(obstacle -> obstacle.part() == Obstacle.Part.HOOKS)
                        ? "its hooks are registered, but not all of them run"
                        : "its MCP server is registered, but does not start",
                Finding.byHand(obstacles.stream().map(Obstacle::advice).collect(Collectors.joining(" "))));
    }
}
