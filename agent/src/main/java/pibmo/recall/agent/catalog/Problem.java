package pibmo.recall.agent.catalog;

import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;

/** Describes something that could not be kept, with the cause and the remedy. */
public record Problem(String path, String message) {
    public static Problem fromJson(JsonObject json) throws JsonException {
        return new Problem(json.text("path"), json.text("message"));
    }

    public JsonObject toJson() {
        return new JsonObject().put("path", path).put("message", message);
    }
}
