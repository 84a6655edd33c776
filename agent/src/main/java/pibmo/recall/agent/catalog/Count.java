package pibmo.recall.agent.catalog;

import java.util.Locale;

/** Names the things that a run counts. The lower-case names are JSON fields and columns. */
public enum Count {
    COPIED,
    APPENDED,
    FORKED,
    SKIPPED,
    UNCHANGED,
    DEFERRED,
    EXCLUDED,
    FAILED,
    VANISHED,
    LINKED,
    MENDED;

    /** The word in text output. "Fork" is left to the conversations that clients branch. */
    public String word() {
        return switch (this) {
            case FORKED -> "version";
            case MENDED -> "repaired";
            default -> id();
        };
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
