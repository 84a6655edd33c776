package pibmo.recall.memory.lessons;

import java.util.List;
import java.util.Locale;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.memory.evidence.Origin;

/**
 * Holds one thing that Recall believes, and how far.
 *
 * @param confidence from 0 to 1. It ranks claims, and is no measured probability
 */
public record Claim(Group group, String text, Origin origin, double confidence, List<String> refs) {
    /** Where a claim is listed. The lower-case names are JSON values. */
    public enum Group {
        STRONGEST,
        LEAST_SURE,
        ASSISTANT_ONLY
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("text", text)
                .put("origin", origin.id())
                .put("confidence", confidence)
                .put("refs", refs)
                .put("group", group.name().toLowerCase(Locale.ROOT));
    }
}
