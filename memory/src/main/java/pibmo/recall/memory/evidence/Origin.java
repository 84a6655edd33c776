package pibmo.recall.memory.evidence;

import java.util.Locale;
import pibmo.recall.memory.notes.Note;

/** Says who stands behind a piece of evidence, and how much that counts. The lower-case names are JSON values. */
public enum Origin {
    /** A note that the user saved. */
    NOTE(1),
    USER(1),
    /** What a tool did or showed. */
    TOOL(1),
    /** An assistant's own words, or a note that it saved. It may be wrong, and nobody need have checked. */
    ASSISTANT(0.4);

    private final double weight;

    Origin(double weight) {
        this.weight = weight;
    }

    public static Origin of(Note note) {
        return note.isByAgent() ? ASSISTANT : NOTE;
    }

    public double weight() {
        return weight;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
