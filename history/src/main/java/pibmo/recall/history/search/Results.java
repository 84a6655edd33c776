package pibmo.recall.history.search;

import java.util.List;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Library;

/**
 * What a search found, and what it looked through.
 *
 * @param unknown the query's words that are nowhere in that
 */
public record Results(List<Hit> hits, Library.Size searched, boolean scanned, List<String> unknown) {
    public JsonObject addTo(JsonObject json) {
        JsonObject scope = new JsonObject()
                .put("conversations", searched.conversations())
                .put("turns", searched.turns())
                .put("machines", searched.machines())
                .put("method", scanned ? "scan" : "index");
        return json.put("hits", hits.stream().map(Hit::toJson).toList())
                .put("searched", scope)
                .put("unknown_words", unknown);
    }
}
