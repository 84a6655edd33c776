package pibmo.recall.installer.connect;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.api.HookSettings;

/** Edits the hooks. New ones go last and present ones stay in place, since a client may approve a hook by its place. */
record HooksEdit(HookSettings settings, Connection connection) implements Edit {
    private static final String HOOKS = "hooks";
    private static final Pattern OURS = Pattern.compile("(?s).*/bin/recall'? hook --root .*");

    static boolean isOurs(String command) {
        return OURS.matcher(command).matches();
    }

    @Override
    public Path file() {
        return settings.file();
    }

    @Override
    public String add(String text) throws JsonException {
        return update(text, text);
    }

    @Override
    public String update(String text, String original) throws JsonException {
        JsonText json = JsonText.of(text);
        for (HookSettings.Hook wanted : settings.hooks()) {
            String event = wanted.event();
            List<String> path = List.of(HOOKS, event);
            while (commandsIn(json, event).size() > 1) {
                json = withoutOne(json, path).orElseThrow();
            }
            List<JsonText.Value> commands = commandsIn(json, event);
            if (commands.isEmpty()) {
                JsonObject hook = new JsonObject()
                        .put("type", "command")
                        .put("command", connection.hookCommand())
                        .put("timeout", wanted.timeout());
                json = json.add(path, "", Json.pretty(new JsonObject().put(HOOKS, List.of(hook))));
            } else if (!connection.isHookCommand(commands.get(0).string())) {
                json = json.replaceString(commands.get(0), connection.hookCommand());
            }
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
        for (String event : events()) {
            List<JsonText.Value> commands = commandsIn(JsonText.of(text), event);
            if (commands.size() != 1
                    || !connection.isHookCommand(commands.get(0).string())) {
                return false;
            }
        }
        return true;
    }

    /** The commands of Recall's hooks for an event. */
    private static List<JsonText.Value> commandsIn(JsonText json, String event) throws JsonException {
        return json.find(List.of(HOOKS, event)).stream()
                .flatMap(groups -> groups.members().stream())
                .flatMap(group -> group.membersOf(HOOKS).stream())
                .flatMap(hook -> hook.get("command").stream())
                .filter(command -> isOurs(command.string()))
                .toList();
    }

    private static Optional<JsonText> withoutOne(JsonText json, List<String> event) throws JsonException {
        Optional<JsonText.Value> groups = json.find(event);
        for (JsonText.Value group : groups.map(JsonText.Value::members).orElse(List.of())) {
            for (JsonText.Value hook : group.membersOf(HOOKS)) {
                if (isOurs(hook.text("command"))) {
                    return Optional.of(
                            group.membersOf(HOOKS).size() == 1
                                    ? json.remove(groups.orElseThrow(), group)
                                    : json.remove(group.get(HOOKS).orElseThrow(), hook));
                }
            }
        }
        return Optional.empty();
    }

    private List<String> events() {
        return settings.hooks().stream().map(HookSettings.Hook::event).toList();
    }
}
