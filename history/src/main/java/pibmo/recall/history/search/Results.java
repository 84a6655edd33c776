package pibmo.recall.history.search;

import java.util.List;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;

/**
 * Holds what a search found, and what it looked through.
 *
 * @param unknown the query's words that are nowhere in that
 */
public record Results(List<Hit> hits, SearchIndex.Size searched, boolean scanned, List<String> unknown) {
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

    /** A sentence, or empty if every word is known. */
    public String unknownWords() {
        return unknown.isEmpty() ? "" : "Unknown words: " + String.join(", ", unknown) + ".";
    }

    public String whyNothing(Query query, Filter filter) {
        if (searched.turns() == 0 && !filter.equals(Filter.NONE)) {
            return "No conversation is within the filters."
                    + (filter.machine().isEmpty()
                            ? ""
                            : " The machines are " + String.join(", ", searched.machines()) + ".");
        }
        String why = query.units().isEmpty()
                ? "The query has no letters or digits."
                : unknown.isEmpty()
                        ? "Each word occurs, but no conversation has enough of them together."
                        : unknownWords();
        return "Nothing was found in " + Formats.count(searched.conversations(), "conversation") + " ("
                + Formats.count(searched.turns(), "turn") + ") of "
                + Formats.count(searched.machines().size(), "machine")
                + (filter.equals(Filter.NONE) ? ". " : ", within the filters. ") + why;
    }
}
