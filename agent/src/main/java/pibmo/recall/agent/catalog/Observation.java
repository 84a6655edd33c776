package pibmo.recall.agent.catalog;

import java.time.Instant;

/**
 * Records what the last look at a file found.
 *
 * @param fingerprint of the file then, or empty if it must be read again whatever it looks like
 * @param due when a deferred fork may be made
 */
public record Observation(String fingerprint, Standing standing, Instant due) {
    /** Whether the archive has the state that was seen. */
    public enum Standing {
        KEPT,
        /** Kept, as the prefix of a longer version. */
        SKIPPED,
        /** Waiting for the rewrite budget. */
        DEFERRED,
        /** Waiting for the file to hold still. */
        CHANGING,
        FAILED;

        public boolean isWaiting() {
            return this != KEPT && this != SKIPPED;
        }
    }

    public Observation(String fingerprint, Standing standing) {
        this(fingerprint, standing, Instant.EPOCH);
    }
}
