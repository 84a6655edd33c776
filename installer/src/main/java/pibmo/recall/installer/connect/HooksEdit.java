package pibmo.recall.installer.connect;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.Client;

/** The hooks. They go last, since Codex remembers its approvals by their places. */
record HooksEdit(Path file, Connection connection) implements Edit {
    private static final String HOOKS = "hooks";
    private static final Pattern OURS = Pattern.compile("(?s).*/bin/recall'? hook --root .*");

    @Override
    public String add(String text) throws JsonException {
        JsonText json = JsonText.of(text);
        for (String event : events()) {
            JsonObject hook = new JsonObject()
                    .put("type", "command")
                    .put("command", connection.hookCommand())
                    .put("timeout", timeout(event));
            json = json.add(List.of(HOOKS, event), "", Json.pretty(new JsonObject().put(HOOKS, List.of(hook))));
        }
        return json.text();
    }

    @Override
    public String remove(String text, String original) throws JsonException {
        JsonText json = new JsonText(text);
        for (String event : text.isBlank() ? List.<String>of() : events()) {
            List<String> path = List.of(HOOKS, event);
            for (Optional<JsonText> less = withoutOne(json, path); less.isPresent(); less = withoutOne(json, path)) {
                json = JsonServerEdit.prune(less.get(), path, original);
            }
        }
        return json.text();
    }

    @Override
    public boolean isIn(String text) throws JsonException {
        JsonText.Value top = JsonText.of(text).top();
        return events().stream()
                .allMatch(event -> top.get(HOOKS).stream()
                        .flatMap(hooks -> hooks.membersOf(event).stream())
                        .flatMap(group -> group.membersOf(HOOKS).stream())
                        .map(hook -> hook.text("command"))
                        .filter(OURS.asMatchPredicate())
                        .toList()
                        .equals(List.of(connection.hookCommand())));
    }

    private static Optional<JsonText> withoutOne(JsonText json, List<String> event) throws JsonException {
        Optional<JsonText.Value> groups = json.find(event);
        for (JsonText.Value group : groups.map(JsonText.Value::members).orElse(List.of())) {
            for (JsonText.Value hook : group.membersOf(HOOKS)) {
                if (OURS.matcher(hook.text("command")).matches()) {
                    return Optional.of(
                            group.membersOf(HOOKS).size() == 1
                                    ? json.remove(groups.orElseThrow(), group)
                                    : json.remove(group.get(HOOKS).orElseThrow(), hook));
                }
            }
        }
        return Optional.empty();
    }

    /** Gemini's event before compression fires on every request, and compressing drops nothing from its file. */
    private List<String> events() {
        return connection.client() == Client.GEMINI
                ? List.of("SessionStart", "SessionEnd")
                : List.of("SessionStart", "SessionEnd", "PreCompact");
    }

    /** Gemini counts in milliseconds, and Codex allows no more at a conversation's end. */
    private int timeout(String event) {
        return connection.client() == Client.GEMINI
                ? 10_000
                : connection.client() == Client.CODEX && event.equals("SessionEnd") ? 3 : 10;
    }
}
