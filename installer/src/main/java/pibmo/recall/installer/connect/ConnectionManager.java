package pibmo.recall.installer.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Obstacle;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Programs;
import pibmo.recall.installer.Folders;
import pibmo.recall.installer.connect.SettingsTransaction.Change;
import pibmo.recall.installer.connect.SettingsTransaction.Planned;

/**
 * Connects and disconnects clients. Either all of a client's files change, or none does.
 *
 * @param patience how long to keep trying a file that its client is writing
 */
public record ConnectionManager(Host host, Duration patience) {
    private static final Duration PATIENCE = Duration.ofSeconds(12);

    /** What was done, or in a dry run would be. */
    public record Result(List<Path> changed, List<String> notes) {}

    /** Waits long enough to outlast a lock that a crashed client left. */
    public ConnectionManager(Host host) {
        this(host, PATIENCE);
    }

    /** Holds the record of connections, and the backups. */
    public Path folder() {
        return host.requireHome().resolve(".local/state/pibmo/recall-connect");
    }

    public boolean isInstalled(Client client) {
        return Files.isDirectory(client.folder(host))
                || new Programs(host).find(client.id()).isPresent();
    }

    public List<Connection> connections() {
        try {
            List<Connection> all = new ArrayList<>();
            for (JsonObject one : Json.parse(Disk.readSmall(recordFile()).orElse("{}".getBytes(UTF_8)))
                    .objects("connections")) {
                all.add(Connection.fromJson(one, host));
            }
            return all;
        } catch (JsonException e) {
            throw new Failure(
                    "cannot read " + recordFile() + ": " + e.getMessage()
                            + ". Delete it, and run \"recall connect\" again.",
                    e);
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    public Result connect(Connection connection, boolean dryRun) throws DiskException {
        List<String> notes = new ArrayList<>();
        List<Connection> recorded = connections();
        Optional<Connection> earlier = recorded.stream()
                .filter(other -> other.folder().equals(connection.folder()))
                .findFirst();
        SettingsTransaction transaction = new SettingsTransaction(connection.connector(), patience);
        List<Planned> plans = new ArrayList<>();
        for (Map.Entry<Path, List<Edit>> edits : editsOf(connection, notes).entrySet()) {
            SettingsFile file = new SettingsFile(edits.getKey(), folder());
            List<Edit> earlierEdits = earlier.stream()
                    .flatMap(one -> one.edits(host).stream())
                    .filter(edit -> edit.file().equals(file.path()))
                    .toList();
            plans.add(transaction.plan(new Change(
                    file,
                    state -> file.connected(state, edits.getValue()),
                    state -> earlierEdits.isEmpty()
                            ? file.disconnected(state, edits.getValue())
                            : file.connected(state, earlierEdits))));
        }
        Approvals approvals = approvalsAfter(plans, connection);
        approvals.obstacles().forEach(obstacle -> notes.add(obstacle.advice()));
        approvals.lostSince(hooksIn(plans, connection, Planned::before)).ifPresent(notes::add);
        connection.limit().ifPresent(notes::add);
        if (!dryRun) {
            try {
                // First, so that disconnect knows of it even if this process is killed.
                record(Stream.concat(others(recorded, connection), Stream.of(connection)));
                transaction.apply(plans);
            } catch (DiskException | Failure e) {
                transaction.rollBack(messageOf(e));
                deleteEmptyFolders(plans, connection);
                if (!connections().equals(recorded)) {
                    record(recorded.stream());
                }
                throw e;
            }
        }
        List<Path> changed = new ArrayList<>(changedBy(plans));
        if (connection.keepsBriefInRecord()
                && earlier.filter(one -> one.brief() != connection.brief()).isPresent()) {
            changed.add(recordFile());
        }
        return new Result(changed, notes);
    }

    public Result disconnect(Connection connection, boolean dryRun) throws DiskException {
        List<Connection> recorded = connections();
        SettingsTransaction transaction = new SettingsTransaction(connection.connector(), patience);
        List<Planned> plans = new ArrayList<>();
        for (Map.Entry<Path, List<Edit>> edits :
                editsOf(connection, new ArrayList<>()).entrySet()) {
            SettingsFile file = new SettingsFile(edits.getKey(), folder());
            plans.add(transaction.plan(new Change(
                    file,
                    state -> file.disconnected(state, edits.getValue()),
                    state -> file.connected(state, edits.getValue()))));
        }
        Optional<String> lost =
                approvalsAfter(plans, connection).lostSince(hooksIn(plans, connection, Planned::before));
        if (!dryRun) {
            try {
                transaction.apply(plans);
                deleteEmptyFolders(plans, connection);
                if (recorded.contains(connection)) {
                    record(others(recorded, connection));
                }
            } catch (DiskException | Failure e) {
                transaction.rollBack(messageOf(e));
                throw e;
            }
        }
        return new Result(changedBy(plans), lost.stream().toList());
    }

    /** The files that lack Recall's part, or have an outdated one. Fails for one that cannot be parsed. */
    public List<Path> lacking(Connection connection) throws DiskException {
        List<Path> lacking = new ArrayList<>();
        for (Map.Entry<Path, List<Edit>> edits :
                editsOf(connection, new ArrayList<>()).entrySet()) {
            SettingsFile file = new SettingsFile(edits.getKey(), folder());
            try {
                if (!SettingsFile.hasAll(file.read(), edits.getValue())) {
                    lacking.add(file.path());
                }
            } catch (JsonException e) {
                throw file.refusal(e);
            }
        }
        return lacking;
    }

    /** What the client still wants from the user before it runs the hooks and the MCP server. */
    public List<Obstacle> obstacles(Connection connection) throws DiskException {
        Optional<Path> hooks = connection.hooksFile();
        return new Approvals(
                        connection, host, hooks.isPresent() ? read(hooks.get()) : "", read(connection.serverFile(host)))
                .obstacles();
    }

    /** Somebody else's skill of the same name is left whole. */
    private Map<Path, List<Edit>> editsOf(Connection connection, List<String> notes) throws DiskException {
        List<Edit> edits = new ArrayList<>(connection.edits(host));
        for (Edit edit : List.copyOf(edits)) {
            if (edit instanceof SkillEdit skill
                    && !skill.remove(read(skill.file()), "").isEmpty()
                    && edits.removeIf(SkillEdit.class::isInstance)) {
                notes.add(edit.file() + " is another skill's, so Recall's skill was left out.");
            }
        }
        return edits.stream().collect(Collectors.groupingBy(Edit::file, LinkedHashMap::new, Collectors.toList()));
    }

    private String read(Path path) throws DiskException {
        SettingsFile file = new SettingsFile(path, folder());
        try {
            return file.read();
        } catch (JsonException e) {
            throw file.refusal(e);
        }
    }

    private Approvals approvalsAfter(List<Planned> plans, Connection connection) {
        return new Approvals(
                connection,
                host,
                hooksIn(plans, connection, Planned::after),
                planFor(connection.serverFile(host), plans).after().content());
    }

    private static String hooksIn(
            List<Planned> plans, Connection connection, Function<Planned, SettingsFile.State> when) {
        return connection
                .hooksFile()
                .map(file -> when.apply(planFor(file, plans)).content())
                .orElse("");
    }

    private static Planned planFor(Path file, List<Planned> plans) {
        return plans.stream()
                .filter(plan -> plan.path().equals(file))
                .findFirst()
                .orElseThrow();
    }

    private static List<Path> changedBy(List<Planned> plans) {
        return plans.stream().filter(Planned::altersText).map(Planned::path).toList();
    }

    private static void deleteEmptyFolders(List<Planned> plans, Connection connection) throws DiskException {
        for (Path file : changedBy(plans)) {
            Folders.deleteEmpty(Disk.parentOf(file), connection.folder());
        }
    }

    private static String messageOf(Exception failure) {
        return failure instanceof DiskException disk ? disk.advice() : String.valueOf(failure.getMessage());
    }

    private static Stream<Connection> others(List<Connection> recorded, Connection connection) {
        return recorded.stream().filter(other -> !other.folder().equals(connection.folder()));
    }

    private void record(Stream<Connection> connections) throws DiskException {
        List<JsonObject> all = connections.map(Connection::toJson).toList();
        Disk.createFoldersDurably(folder());
        Disk.writeAtomically(
                recordFile(),
                Json.pretty(new JsonObject().put("connections", all)).getBytes(UTF_8));
    }

    private Path recordFile() {
        return folder().resolve("connections.json");
    }
}
