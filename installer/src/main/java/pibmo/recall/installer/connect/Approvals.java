package pibmo.recall.installer.connect;

import com.fasterxml.jackson.core.JsonToken;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.host.Host;

/**
 * Says what a client wants from the user before it does as its settings say. Recall never approves itself.
 *
 * @param hooks the text of the file with the hooks
 * @param server the text of the file with the MCP server
 */
record Approvals(Connection connection, Host host, String hooks, String server) {
    List<Obstacle> obstacles() {
        try {
            JsonText json = JsonText.of(hooks);
            boolean takesComments = connection.client().id().equals("gemini");
            if (!json.isStrict(takesComments)) {
                return List.of(Obstacle.toHooks(connection.client().id() + " cannot read " + connection.hooksFile()
                        + ", which has a " + (takesComments ? "" : "comment or a ")
                        + "trailing comma, so no hook runs. Take that out."));
            }
            return connection.client().id().equals("codex")
                    ? CodexApprovals.of(connection, host, server).obstacles(hooks)
                    : switchesIn(json);
        } catch (JsonException e) {
            return List.of(Obstacle.toHooks(connection.client().id() + " cannot read " + connection.hooksFile() + ": "
                    + e.getMessage() + ". Correct it there."));
        }
    }

    /** Warns if the edit from an earlier text of the hooks costs the user's other hooks their approvals. */
    Optional<String> lostSince(String earlierHooks) {
        try {
            return connection.client().id().equals("codex")
                    ? CodexApprovals.of(connection, host, server).movedHooks(earlierHooks, hooks)
                    : Optional.empty();
        } catch (JsonException e) {
            // Codex cannot read these files either, so it ran no hook before.
            return Optional.empty();
        }
    }

    private List<Obstacle> switchesIn(JsonText json) throws JsonException {
        List<Obstacle> obstacles = new ArrayList<>();
        if (is(json, JsonToken.VALUE_TRUE, "disableAllHooks")
                || is(json, JsonToken.VALUE_FALSE, "hooksConfig", "enabled")) {
            obstacles.add(Obstacle.toHooks(connection.hooksFile() + " turns all hooks off. Turn them on there."));
        }
        if (json.find(List.of("hooksConfig", "disabled")).stream()
                .flatMap(list -> list.members().stream())
                .anyMatch(name -> name.string().equals(connection.hookCommand()))) {
            obstacles.add(Obstacle.toHooks(connection.hooksFile()
                    + " lists Recall's hook under hooksConfig.disabled. Take it off that list."));
        }
        return obstacles;
    }

    private static boolean is(JsonText json, JsonToken flag, String... path) throws JsonException {
        return json.find(List.of(path)).filter(value -> value.kind() == flag).isPresent();
    }
}
