package pibmo.recall.clients.codex;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.BooleanNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.Obstacle;
import pibmo.recall.clients.api.SettingsParser;
import pibmo.recall.clients.api.SettingsTexts;
import pibmo.recall.host.Links;

/**
 * Reads from Codex's {@code config.toml} which hooks it will run. It runs a hook only if the table for the hook's place
 * has the hook's present hash, and does not turn it off.
 *
 * @param hooksFile as Codex spells it in its keys
 */
record CodexApprovals(Path hooksFile, Path configFile, JsonNode config, Predicate<String> isOurHook) {
    private static final Set<String> TOP_LEVEL_FIELDS = Set.of("description", "hooks");

    private enum Refusal {
        UNAPPROVED("you have not yet approved", "Start codex, and trust Recall's hooks when it asks, or under /hooks."),
        CHANGED(
                "changed since your approval",
                "Start codex, and trust Recall's hooks again when it asks, or under /hooks."),
        DISABLED("you have turned off", "Start codex, and turn Recall's hooks on under /hooks.");

        private final String cause;
        private final String remedy;

        Refusal(String cause, String remedy) {
            this.cause = cause;
            this.remedy = remedy;
        }
    }

    static CodexApprovals of(SettingsTexts settings) throws JsonException {
        // Codex resolves the links in CODEX_HOME, but not those in its default folder.
        Path folder = settings.isUsual() ? settings.folder() : Links.resolve(settings.folder());
        return new CodexApprovals(
                folder.resolve(CodexConnector.HOOKS),
                settings.folder().resolve(CodexConnector.CONFIG),
                SettingsParser.toml(settings.server()),
                settings.isOurHook());
    }

    List<Obstacle> obstacles(String hooksText) throws JsonException {
        JsonNode hooks = parse(hooksText);
        List<Obstacle> obstacles = new ArrayList<>();
        hooks.propertyStream()
                .map(Map.Entry::getKey)
                .filter(field -> !TOP_LEVEL_FIELDS.contains(field))
                .forEach(field -> obstacles.add(Obstacle.toHooks("codex cannot read " + hooksFile
                        + ", which has the unknown field \"" + field + "\", so no hook runs. Take that out.")));
        // The second is the older name, which counts only without the first.
        Stream.of("hooks", "codex_hooks")
                .filter(config.path("features")::has)
                .findFirst()
                .filter(feature -> isFalse(config.path("features").path(feature)))
                .ifPresent(feature -> obstacles.add(Obstacle.toHooks(
                        configFile + " turns all hooks off, with features." + feature + ". Turn them on there.")));
        obstacles.addAll(refusals(hooks));
        if (isFalse(config.path(CodexConnector.SERVERS).path(Connector.NAME).path("enabled"))) {
            obstacles.add(new Obstacle(
                    Obstacle.Part.SERVER,
                    configFile + " turns Recall's MCP server off. Take \"enabled = false\" out of ["
                            + CodexConnector.SERVERS + "." + Connector.NAME + "]."));
        }
        return obstacles;
    }

    /** Warns if an edit moves approved hooks that are not Recall's, which Codex then stops running. */
    Optional<String> movedHooks(String before, String after) throws JsonException {
        List<CodexHook> staying = CodexHook.allIn(parse(after));
        String events = CodexHook.allIn(parse(before)).stream()
                .filter(hook -> !isOurs(hook) && stateOf(hook).has("trusted_hash") && !staying.contains(hook))
                .map(CodexHook::event)
                .distinct()
                .collect(Collectors.joining(", "));
        return Optional.of("Codex approves a hook by its place, and this moves up your own hooks for " + events
                        + ". Start codex, and trust them again when it asks, or under /hooks.")
                .filter(note -> !events.isEmpty());
    }

    private List<Obstacle> refusals(JsonNode hooks) {
        Map<Refusal, List<String>> events = new TreeMap<>();
        for (CodexHook hook : CodexHook.allIn(hooks)) {
            if (isOurs(hook)) {
                refusalsOf(hook)
                        .forEach(refusal -> events.computeIfAbsent(refusal, none -> new ArrayList<>())
                                .add(hook.event()));
            }
        }
        List<Obstacle> obstacles = new ArrayList<>();
        events.forEach((refusal, names) -> obstacles.add(Obstacle.toHooks(
                "Codex skips Recall's " + String.join(", ", names) + (names.size() == 1 ? " hook" : " hooks")
                        + ", which " + refusal.cause + ". " + refusal.remedy)));
        return obstacles;
    }

    private List<Refusal> refusalsOf(CodexHook hook) {
        JsonNode state = stateOf(hook);
        List<Refusal> refusals = new ArrayList<>();
        if (!hook.hash().equals(state.path("trusted_hash").textValue())) {
            refusals.add(state.has("trusted_hash") ? Refusal.CHANGED : Refusal.UNAPPROVED);
        }
        if (isFalse(state.path("enabled"))) {
            refusals.add(Refusal.DISABLED);
        }
        return refusals;
    }

    private boolean isOurs(CodexHook hook) {
        return isOurHook.test(hook.settings().path("command").asText());
    }

    private JsonNode stateOf(CodexHook hook) {
        return config.path("hooks").path("state").path(hook.key(hooksFile));
    }

    private static boolean isFalse(JsonNode value) {
        return value.equals(BooleanNode.FALSE);
    }

    private static JsonNode parse(String hooks) throws JsonException {
        try {
            return new ObjectMapper().readTree(hooks.isBlank() ? "{}" : hooks);
        } catch (JsonProcessingException e) {
            throw JsonException.of(e);
        }
    }
}
