package pibmo.recall.memory.graph;

import java.util.List;
import java.util.Locale;
import pibmo.recall.agent.json.JsonObject;

/**
 * Links two nodes.
 *
 * @param weight see {@link Evidence#weightOf}
 */
public record Edge(Node from, Node to, Kind kind, double weight, List<String> refs) {
    /** How two things are linked. The lower-case names are JSON values. */
    public enum Kind {
        EDITED,
        READ,
        RAN,
        /** A conversation met an error. */
        MET,
        COMMITTED,
        MENTIONS,
        /** A note was saved from a turn of a conversation. */
        RESTS_ON,
        FAILED_WITH,
        /** An error's command passed after a file was edited or a command was run. It is a guess at the fix. */
        STOPPED_AFTER,
        /** A commit followed an edit of a file. It is a guess at what the commit holds. */
        FOLLOWS_EDIT,
        /** Two files were edited for one prompt. */
        EDITED_WITH,
        /** One prompt or reply names both. */
        NAMED_WITH;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    JsonObject toJson() {
        return new JsonObject()
                .put("from", from.id())
                .put("to", to.id())
                .put("kind", kind.id())
                .put("weight", weight)
                .put("refs", refs);
    }
}
