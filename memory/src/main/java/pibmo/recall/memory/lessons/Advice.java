package pibmo.recall.memory.lessons;

import pibmo.recall.agent.json.JsonObject;

/** Holds one problem of a memory file or a vault page, and what to do about it. */
public record Advice(String path, String problem, String remedy) {
    public JsonObject toJson() {
        return new JsonObject().put("path", path).put("problem", problem).put("remedy", remedy);
    }
}
