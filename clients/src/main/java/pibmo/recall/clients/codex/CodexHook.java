package pibmo.recall.clients.codex;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import pibmo.recall.agent.disk.RunningHash;

/**
 * Identifies one hook of Codex's {@code hooks.json} as Codex does: by a key for its place, and a hash of its settings.
 *
 * @param matcher its group's, or a missing node
 */
record CodexHook(String event, int groupIndex, int index, JsonNode matcher, JsonNode settings) {
    private static final int DEFAULT_CONTEXT_LIMIT = 2500;

    static List<CodexHook> allIn(JsonNode file) {
        List<CodexHook> hooks = new ArrayList<>();
        file.path("hooks").forEachEntry((event, groups) -> {
            for (int group = 0; group < groups.size(); group++) {
                JsonNode members = groups.path(group).path("hooks");
                for (int index = 0; index < members.size(); index++) {
                    hooks.add(new CodexHook(
                            event, group, index, groups.path(group).path("matcher"), members.path(index)));
                }
            }
        });
        return hooks;
    }

    /** The name of its table under {@code hooks.state} in {@code config.toml}. */
    String key(Path hooksFile) {
        return hooksFile + ":" + eventLabel() + ":" + groupIndex + ":" + index;
    }

    /** Hashes a command hook with its defaults filled in, as compact JSON whose names are in alphabetical order. */
    String hash() {
        ObjectNode top = JsonNodeFactory.instance.objectNode().put("event_name", eventLabel());
        ObjectNode hook = top.putArray("hooks").addObject();
        JsonNode limit = settings.path("additionalContextLimit");
        if (event.equals("SessionStart") && limit.isNumber() && limit.asLong() != DEFAULT_CONTEXT_LIMIT) {
            hook.set("additionalContextLimit", limit);
        }
        hook.put("async", settings.path("async").asBoolean());
        hook.put("command", settings.path("command").asText());
        if (settings.hasNonNull("statusMessage")) {
            hook.set("statusMessage", settings.get("statusMessage"));
        }
        hook.put("timeout", timeout()).put("type", "command");
        if (matcher.isTextual()) {
            top.set("matcher", matcher);
        }
        return "sha256:" + RunningHash.of(compact(top).getBytes(UTF_8)).sha256();
    }

    private static String compact(JsonNode json) {
        try {
            return new ObjectMapper()
                    .writer()
                    .without(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
                    .writeValueAsString(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException("writing to memory cannot fail", e);
        }
    }

    private long timeout() {
        JsonNode given = settings.path("timeout");
        return Math.max(1, event.equals("SessionEnd") ? Math.min(3, given.asLong(1)) : given.asLong(600));
    }

    private String eventLabel() {
        return event.replaceAll("(?<=.)(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    }
}
