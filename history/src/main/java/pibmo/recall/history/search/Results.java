package pibmo.recall.history.search;

import java.time.Clock;
import java.util.List;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;

/** Holds what a search found, what it looked through, and the sentences that explain it. */
public final class Results {
    /**
     * What was looked through.
     *
     * @param inOne whether that was a single conversation
     * @param hidden the hits that there would be without the filter, counted only if there are none with it
     */
    record Searched(SearchIndex.Size size, boolean scanned, Filter filter, boolean inOne, int hidden) {}

    private final HitGroups findings;
    private final QueryReading reading;
    private final Searched searched;

    Results(HitGroups findings, QueryReading reading, Searched searched) {
        this.findings = findings;
        this.reading = reading;
        this.searched = searched;
    }

    public List<Hit> hits() {
        return findings.hits();
    }

    /** Those with too little evidence to be hits. There are some only if the hits are few. */
    public List<Hit> closest() {
        return findings.closest();
    }

    public SearchIndex.Size searched() {
        return searched.size;
    }

    public boolean scanned() {
        return searched.scanned;
    }

    public List<String> unknown() {
        return reading.unknown();
    }

    public JsonObject addTo(JsonObject json) {
        JsonObject scope = new JsonObject()
                .put("conversations", searched.size.conversations())
                .put("turns", searched.size.turns())
                .put("machines", searched.size.machines())
                .put("method", searched.scanned ? "scan" : "index");
        return reading.addTo(json.put("hits", hits().stream().map(Hit::toJson).toList())
                        .put("closest", closest().stream().map(Hit::toJson).toList())
                        .put("searched", scope))
                .put("hidden_by_filters", searched.hidden > 0);
    }

    /** What was corrected, favoured or left out. Empty if the query was read as it was typed. */
    public String howRead(Clock clock) {
        return String.join(" ", reading.sentences(clock));
    }

    /** A sentence, or empty if every word is known. */
    public String unknownWords() {
        return unknown().isEmpty() ? "" : "Unknown words: " + String.join(", ", unknown()) + ".";
    }

    /** The heading of {@link #closest}. */
    public String whyWeak() {
        return "Closest matches, which are weak: "
                + (unknown().isEmpty()
                        ? "they have too little of the query."
                        : "no conversation has " + String.join(" or ", unknown()) + ".");
    }

    /** For a search without hits. */
    public String whyNothing() {
        SearchIndex.Size size = searched.size;
        boolean filtered = !searched.filter.equals(Filter.NONE);
        String hidden = searched.hidden == 0
                ? ""
                : "The filters hide the answer: without them there "
                        + (searched.hidden == 1 ? "is a hit." : "are hits.");
        if (size.turns() == 0 && filtered) {
            String machines = searched.filter.machine().isEmpty()
                    ? ""
                    : "The machines are " + String.join(", ", size.machines()) + ". ";
            return ("No conversation is within the filters. " + machines + hidden).strip();
        }
        String place = searched.inOne
                ? "this conversation"
                : Formats.count(size.conversations(), "conversation") + " (" + Formats.count(size.turns(), "turn")
                        + ") of " + Formats.count(size.machines().size(), "machine");
        return ((closest().isEmpty() ? "Nothing was found in " : "No hit was found in ")
                        + place
                        + (filtered ? ", within the filters. " : ". ")
                        + (hidden.isEmpty() ? cause() : hidden))
                .strip();
    }

    private String cause() {
        return reading.isEmpty() ? "The query has no letters or digits." : unknownWords();
    }
}
