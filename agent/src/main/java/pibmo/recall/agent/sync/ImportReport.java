package pibmo.recall.agent.sync;

import java.util.List;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Outcome;

/**
 * Holds the result of an import, or in a dry run what it would be.
 *
 * @param created whether this run made the root
 */
public record ImportReport(
        boolean created, Counts counts, Outcome outcome, List<Problem> errors, List<String> warnings) {
    /**
     * Counts each conversation once, however many of the files have it.
     *
     * @param attachments the files that the archive lacked
     */
    public record Counts(long added, long grown, long unchanged, long forgotten, long attachments) {
        public static final Counts NONE = new Counts(0, 0, 0, 0, 0);

        public long conversations() {
            return added + grown + unchanged + forgotten;
        }

        public JsonObject addTo(JsonObject json) {
            return json.put("conversations", conversations())
                    .put("new", added)
                    .put("grown", grown)
                    .put("unchanged", unchanged)
                    .put("forgotten", forgotten)
                    .put("attachments", attachments);
        }
    }
}
