package pibmo.recall.memory.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;

/** Holds what {@code state.json} records of this checkout: the session, and who wrote last. */
final class VaultState {
    private static final long VERSION = 4;

    /** The reference engine calls any other value unhealthy, so Recall names itself in {@code lastWriter}. */
    static final String ENGINE = "1.1.1";

    private static final List<String> OLD_NAMES = List.of("echoes-state.json", "echoes-vault-state.json");

    private final JsonObject session;
    private final JsonObject lastWriter;

    private VaultState(JsonObject stored) {
        JsonObject oldSession = part(stored, "session");
        JsonObject oldWriter = part(stored, "lastWriter");
        session = new JsonObject()
                .put("started", Boolean.TRUE.equals(oldSession.get("started")))
                .put("saved", Boolean.TRUE.equals(oldSession.get("saved")))
                .put("lastStart", text(oldSession, "lastStart"))
                .put("lastSave", text(oldSession, "lastSave"));
        lastWriter = new JsonObject()
                .put("agent", text(oldWriter, "agent"))
                .put("adapterVersion", text(oldWriter, "adapterVersion"));
    }

    /** Reads the state. A missing or unparsable file counts as a fresh state. */
    static VaultState read(Workspace workspace) {
        return new VaultState(parse(workspace, workspace.state())
                .or(() -> inOldPlace(workspace))
                .orElseGet(JsonObject::new));
    }

    /** Says what is wrong with the file, if anything. */
    static Optional<String> problem(Workspace workspace) {
        Optional<JsonObject> stored = parse(workspace, workspace.state());
        if (stored.isEmpty()) {
            return Optional.of("it is missing or cannot be read");
        }
        JsonObject expected = versions();
        return expected.names().stream()
                .filter(key -> !Objects.equals(stored.get().get(key), expected.get(key)))
                .map(key -> "its " + key + " is not " + expected.get(key))
                .findFirst()
                .or(() -> stored.get().get("lastWriter") instanceof JsonObject
                        ? Optional.empty()
                        : Optional.of("it has no lastWriter"));
    }

    void started(String time) {
        session.put("started", true).put("saved", false).put("lastStart", time);
    }

    void saved(String time) {
        session.put("saved", true).put("lastSave", time);
    }

    void writtenBy(Author author) {
        author.agent().ifPresent(agent -> lastWriter.put("agent", agent).put("adapterVersion", author.version()));
    }

    JsonObject toJson(boolean initialized, JsonObject stats) {
        return versions()
                .put("initialized", initialized)
                .put("session", session)
                .put("stats", stats)
                .put("lastWriter", lastWriter);
    }

    static JsonObject stats(Pages pages, int dailyEntries) {
        return new JsonObject()
                .put("totalPages", pages.all().size())
                .put("totalDailyLogs", dailyEntries)
                .put("deprecatedPages", pages.deprecated().size());
    }

    private static JsonObject versions() {
        return new JsonObject()
                .put("version", VERSION)
                .put("protocolVersion", VaultMarker.PROTOCOL)
                .put("engineVersion", ENGINE);
    }

    /** Earlier writers kept the state in their own client's hidden folder. */
    private static Optional<JsonObject> inOldPlace(Workspace workspace) {
        List<Path> hidden = workspace.list(workspace.top()).stream()
                .filter(folder -> String.valueOf(folder.getFileName()).startsWith("."))
                .toList();
        return OLD_NAMES.stream()
                .flatMap(name -> hidden.stream().map(folder -> folder.resolve(name)))
                .flatMap(file -> parse(workspace, file).map(stored -> withOldWriter(stored, file)).stream())
                .findFirst();
    }

    /** Makes the client whose folder holds an old state its last writer, unless the state names one. */
    private static JsonObject withOldWriter(JsonObject stored, Path file) {
        if (stored.get("lastWriter") instanceof JsonObject) {
            return stored;
        }
        String client = String.valueOf(Disk.parentOf(file).getFileName()).substring(1);
        return stored.put(
                "lastWriter",
                new JsonObject().put("agent", client).put("adapterVersion", text(stored, "pluginVersion")));
    }

    private static Optional<JsonObject> parse(Workspace workspace, Path file) {
        try {
            return Optional.of(Json.parse(workspace.readIfSound(file).orElse("").getBytes(UTF_8)));
        } catch (JsonException absentOrDamaged) {
            return Optional.empty();
        }
    }

    private static JsonObject part(JsonObject stored, String name) {
        return stored.get(name) instanceof JsonObject part ? part : new JsonObject();
    }

    private static @Nullable String text(JsonObject stored, String name) {
        return stored.get(name) instanceof String text && !text.isEmpty() ? text : null;
    }
}
