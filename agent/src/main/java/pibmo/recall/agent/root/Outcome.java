package pibmo.recall.agent.root;

import java.util.Locale;

/** Says how a run ended. */
public enum Outcome {
    /** A full pass: everything was kept, or is waiting by design. */
    OK,
    /** Some files could not be kept; the others were. */
    PARTIAL,
    /** The run stopped early. */
    FAILED;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
