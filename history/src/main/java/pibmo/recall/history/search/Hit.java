package pibmo.recall.history.search;

import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.store.TurnLocation;

/**
 * Describes a conversation that matches, by its best turn.
 *
 * @param conversation the parent's, for a turn of a subagent
 * @param start where the match is in the turn's masked text
 * @param path the stored file that holds the turn
 */
public record Hit(
        Conversation conversation, TurnLocation turn, String ref, String snippet, int start, String why, String path) {
    public JsonObject toJson() {
        return conversation
                .toJson()
                .put("time", turn.time())
                .put("ref", ref)
                .put("role", turn.role().id())
                .put("snippet", snippet)
                .put("why", why)
                .put("path", path);
    }
}
