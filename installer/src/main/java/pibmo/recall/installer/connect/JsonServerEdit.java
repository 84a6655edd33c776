package pibmo.recall.installer.connect;

import static pibmo.recall.clients.api.Connector.NAME;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.api.ServerSettings;

/** Edits the MCP server in a JSON file. */
record JsonServerEdit(ServerSettings settings, Connection connection) implements Edit {
    static final String TAKEN = "it has another MCP server named \"" + NAME + "\"";

    @Override
    public String add(String text) throws JsonException {
        JsonText json = JsonText.of(text);
        if (json.find(List.of(settings.key(), NAME)).isPresent()) {
            throw new JsonException(TAKEN);
        }
        JsonObject entry = new JsonObject();
        new TreeMap<>(settings.fields()).forEach(entry::put);
        if (settings.commandAsList()) {
            entry.put("command", connection.serverCommand());
        } else {
            entry.put("command", connection.serverProgram()).put("args", connection.serverArguments());
        }
        return json.add(List.of(settings.key()), NAME, Json.pretty(entry)).text();
    }

    @Override
    public Path file() {
        return settings.file();
    }

    @Override
    public String remove(String text, String original) throws JsonException {
        JsonText json = new JsonText(text);
        if (!Connection.isOurServer(commandIn(text))) {
            return text;
        }
        JsonText.Value servers = json.find(List.of(settings.key())).orElseThrow();
        return prune(json.remove(servers, servers.get(NAME).orElseThrow()), List.of(settings.key()), original)
                .text();
    }

    @Override
    public boolean isIn(String text) throws JsonException {
        return commandIn(text).equals(connection.serverCommand());
    }

    /** Takes out the object or list at a path, and those above it, as far as they are empty and were made for Recall. */
    static JsonText prune(JsonText json, List<String> path, String original) throws JsonException {
        Optional<JsonText.Value> value = json.find(path);
        if (path.isEmpty()
                || value.isEmpty()
                || !value.get().members().isEmpty()
                || (!original.isBlank() && new JsonText(original).find(path).isPresent())) {
            return json;
        }
        List<String> above = path.subList(0, path.size() - 1);
        return prune(json.remove(json.find(above).orElseThrow(), value.get()), above, original);
    }

    private List<String> commandIn(String text) throws JsonException {
        return JsonText.of(text).find(List.of(settings.key(), NAME)).stream()
                .flatMap(server -> settings.commandAsList()
                        ? server.membersOf("command").stream().map(JsonText.Value::string)
                        : Stream.concat(
                                Stream.of(server.text("command")),
                                server.membersOf("args").stream().map(JsonText.Value::string)))
                .toList();
    }
}
