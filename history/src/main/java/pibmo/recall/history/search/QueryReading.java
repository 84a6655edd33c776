package pibmo.recall.history.search;

import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Filter;

/**
 * Says how a query was read, so that no guess is silent.
 *
 * @param unknown its words that are nowhere in the archive
 * @param excluded its words that left conversations out
 * @param understood its own filters, which only favour
 * @param isEmpty whether it has no word to look for
 */
record QueryReading(
        List<Correction> corrected, List<String> unknown, List<String> excluded, Filter understood, boolean isEmpty) {
    static final QueryReading AS_TYPED = new QueryReading(List.of(), List.of(), List.of(), Filter.NONE, false);

    /** A star after {@code used} says that it was taken as the start of a word. */
    record Correction(String typed, String used) {}

    JsonObject addTo(JsonObject json) {
        return json.put("unknown_words", unknown)
                .put(
                        "corrected",
                        corrected.stream()
                                .map(one ->
                                        new JsonObject().put("typed", one.typed).put("used", one.used))
                                .toList())
                .put(
                        "understood",
                        new JsonObject()
                                .put("since", understood.since().orElse(null))
                                .put("until", understood.until().orElse(null))
                                .put("project", understood.project().isEmpty() ? null : understood.project())
                                .put("client", understood.client().isEmpty() ? null : understood.client()));
    }

    List<String> sentences(Clock clock) {
        List<String> sentences = new ArrayList<>();
        for (Correction one : corrected) {
            sentences.add(
                    one.used.endsWith("*")
                            ? "\"" + one.typed + "\" is taken as the start of a word."
                            : "\"" + one.typed + "\" is unknown, so \"" + one.used + "\" was searched for.");
        }
        if (!understood.equals(Filter.NONE)) {
            sentences.add("Favoured: " + favoured(clock) + ".");
        }
        if (!excluded.isEmpty()) {
            sentences.add("Left out: whatever has " + String.join(" or ", excluded) + ".");
        }
        return sentences;
    }

    private String favoured(Clock clock) {
        List<String> parts = new ArrayList<>();
        String times = understood
                        .since()
                        .map(since -> "from " + LocalDate.ofInstant(since, clock.getZone()))
                        .orElse("")
                + understood
                        .until()
                        .map(until -> " until " + LocalDate.ofInstant(until.minusMillis(1), clock.getZone()))
                        .orElse("");
        parts.add(times.strip());
        parts.add(understood.client().isEmpty() ? "" : "client " + understood.client());
        parts.add(understood.project().isEmpty() ? "" : "project " + understood.project());
        parts.removeIf(String::isEmpty);
        return String.join(", ", parts);
    }
}
