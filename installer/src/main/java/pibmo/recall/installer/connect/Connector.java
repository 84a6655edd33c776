package pibmo.recall.installer.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.Client;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Programs;
import pibmo.recall.installer.Folders;

/** Connects and disconnects clients. All of a client's files are read and edited in memory before any is written. */
public record Connector(Host host) {
    /** What was done, or in a dry run would be. */
    public record Result(List<Path> changed, List<String> notes) {}

    private record Change(SettingsFile file, String before, String bare, String after) {}

    @FunctionalInterface
    private interface Step<T> {
        T run() throws DiskException, JsonException;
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
        List<Change> changes = new ArrayList<>();
        for (Map.Entry<Path, List<Edit>> edits : editsOf(connection, notes).entrySet()) {
            SettingsFile file = new SettingsFile(edits.getKey(), folder());
            on(file, () -> {
                String before = file.read();
                if (hasAll(before, edits.getValue())) {
                    return false;
                }
                file.requireWritable();
                String bare = file.without(before, edits.getValue());
                String after = bare;
                for (Edit edit : edits.getValue()) {
                    after = edit.add(after);
                }
                return changes.add(new Change(file, before, bare, after));
            });
        }
        if (!dryRun) {
            // First, so that disconnect knows of it whatever happens next.
            record(connection, true);
            for (Change change : changes) {
                boolean hadOurs = !change.bare().equals(change.before());
                change.file()
                        .remember(
                                change.bare(),
                                !change.bare().isEmpty()
                                        || (hadOurs
                                                ? change.file().existedBefore()
                                                : Files.exists(change.file().path())));
                write(change);
            }
        }
        Approvals.awaited(connection, folder()).ifPresent(notes::add);
        return new Result(changes.stream().map(change -> change.file().path()).toList(), notes);
    }

    public Result disconnect(Connection connection, boolean dryRun) throws DiskException {
        List<Change> changes = new ArrayList<>();
        for (Map.Entry<Path, List<Edit>> edits :
                editsOf(connection, new ArrayList<>()).entrySet()) {
            SettingsFile file = new SettingsFile(edits.getKey(), folder());
            on(file, () -> {
                String before = file.read();
                // A file that does not name Recall need not even parse.
                String bare = before.toLowerCase(Locale.ROOT).contains(Edit.NAME)
                        ? file.without(before, edits.getValue())
                        : before;
                return !bare.equals(before) && changes.add(new Change(file, before, bare, bare));
            });
        }
        if (!dryRun) {
            for (Change change : changes) {
                write(change);
                change.file().forget();
                Folders.deleteEmpty(Disk.parentOf(change.file().path()), connection.folder());
            }
            if (connections().contains(connection)) {
                record(connection, false);
            }
        }
        return new Result(changes.stream().map(change -> change.file().path()).toList(), List.of());
    }

    /** The files that lack Recall's part, or have an outdated one. Fails for one that cannot be parsed. */
    public List<Path> lacking(Connection connection) throws DiskException {
        List<Path> lacking = new ArrayList<>();
        for (Map.Entry<Path, List<Edit>> edits :
                editsOf(connection, new ArrayList<>()).entrySet()) {
            SettingsFile file = new SettingsFile(edits.getKey(), folder());
            if (!on(file, () -> hasAll(file.read(), edits.getValue()))) {
                lacking.add(file.path());
            }
        }
        return lacking;
    }

    /** What the client still wants from the user before it runs the hooks. */
    public Optional<String> obstacle(Connection connection) throws DiskException {
        return Approvals.obstacle(connection, folder());
    }

    /** Somebody else's skill of the same name is left whole. */
    private Map<Path, List<Edit>> editsOf(Connection connection, List<String> notes) throws DiskException {
        List<Edit> edits = new ArrayList<>(connection.edits(host));
        for (Edit edit : List.copyOf(edits)) {
            SettingsFile file = new SettingsFile(edit.file(), folder());
            if (edit instanceof SkillEdit
                    && on(file, () -> !edit.remove(file.read(), "").isEmpty())
                    && edits.removeIf(SkillEdit.class::isInstance)) {
                notes.add(edit.file() + " is another skill's, so Recall's skill was left out.");
            }
        }
        return edits.stream().collect(Collectors.groupingBy(Edit::file, LinkedHashMap::new, Collectors.toList()));
    }

    private static boolean hasAll(String text, List<Edit> edits) throws JsonException {
        for (Edit edit : edits) {
            if (!edit.isIn(text)) {
                return false;
            }
        }
        return true;
    }

    private void write(Change change) throws DiskException {
        Disk.createFoldersDurably(folder());
        on(change.file(), () -> {
            change.file().replace(change.before(), change.after());
            return true;
        });
    }

    private void record(Connection connection, boolean connected) throws DiskException {
        List<JsonObject> all = Stream.concat(
                        connections().stream().filter(other -> !other.folder().equals(connection.folder())),
                        Stream.of(connection).filter(one -> connected))
                .map(Connection::toJson)
                .toList();
        Disk.createFoldersDurably(folder());
        Disk.writeAtomically(
                recordFile(),
                Json.pretty(new JsonObject().put("connections", all)).getBytes(UTF_8));
    }

    private Path recordFile() {
        return folder().resolve("connections.json");
    }

    private static <T> T on(SettingsFile file, Step<T> step) throws DiskException {
        try {
            return step.run();
        } catch (JsonException e) {
            throw new Failure(
                    "cannot edit " + file.path() + ": " + e.getMessage()
                            + ". It is unchanged. Correct it there, and run the command again.",
                    e);
        }
    }
}
