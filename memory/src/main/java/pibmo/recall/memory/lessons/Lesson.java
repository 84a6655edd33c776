package pibmo.recall.memory.lessons;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.memory.evidence.Evidence;

/**
 * Holds one thing that the conversations teach.
 *
 * @param subject the command, error or words that it is about, by which a note that says the same is known
 * @param refs the best of its evidence
 * @param evidence all of it
 */
public record Lesson(Kind kind, String text, String subject, List<String> refs, List<Evidence> evidence) {
    /** The most refs that are shown for one lesson. */
    static final int MOST_REFS = 5;

    /** What sort of lesson it is. The lower-case names are JSON values. */
    public enum Kind {
        /** What the user has ruled out. */
        CORRECTION,
        /** What the user wants. */
        PREFERENCE,
        /** What the user settled once, in words or by picking an option. */
        DECISION,
        /** What builds, tests, lints or formats the project. */
        COMMAND,
        /** An error, with the change after which it stopped. */
        FIX,
        /** An error that keeps coming back, and for which no fix was seen. */
        PITFALL,
        /** What an assistant said. It is never proposed as a note. */
        EXPLANATION;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Lesson of(Kind kind, String text, String subject, List<Evidence> evidence, Instant now) {
        return new Lesson(kind, text, subject, Evidence.refsOf(evidence, now, MOST_REFS), evidence);
    }

    public long conversations() {
        return Evidence.conversationsIn(evidence);
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("kind", kind.id())
                .put("text", text)
                .put("refs", refs)
                .put("conversations", conversations());
    }
}
