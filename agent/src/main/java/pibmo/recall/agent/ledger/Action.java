package pibmo.recall.agent.ledger;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Names the actions that a ledger line can record. The lower-case names are part of the format. */
public enum Action {
    /** A path's first version. */
    COPIED,
    /** A version grew. */
    APPENDED,
    /** A further version. */
    FORKED,
    /** The source is now a strict prefix of a version. */
    REGRESSED,
    /** The source equals a version again, after being something else or gone. */
    RETURNED,
    /** The source is gone. The line repeats its last state. */
    VANISHED,
    /** The source is a symbolic link. */
    LINKED,
    /** Bytes that an interrupted run wrote, and that proved true. */
    ADOPTED,
    /** A damaged or missing version was written again from the source. */
    MENDED;

    public static Optional<Action> named(String id) {
        return Stream.of(values()).filter(action -> action.id().equals(id)).findFirst();
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
