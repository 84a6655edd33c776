package pibmo.recall.agent.sync;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Limits how often a large file that is rewritten again and again, such as a database, gets a new full copy. */
final class RewriteBudget {
    private static final long MIB = 1024 * 1024;
    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    private RewriteBudget() {}

    /** When the fork may be made, if not now: an hour per MiB after the last version, and a day at most. */
    static Optional<Instant> delay(boolean textTranscript, long size, Instant lastVersion, Instant now) {
        // With the clock set back, waiting for the last version's time to come round could take years.
        if (textTranscript || size < MIB || now.isBefore(lastVersion)) {
            return Optional.empty();
        }
        Duration wait = Duration.ofHours(1)
                .multipliedBy(Math.min(size, LONGEST_WAIT.toHours() * MIB))
                .dividedBy(MIB);
        return Optional.of(lastVersion.plus(wait)).filter(now::isBefore);
    }

    /** Whether a delay that an earlier run worked out still stands. */
    static boolean stillWaiting(Instant due, Instant now) {
        return now.isBefore(due) && !now.plus(LONGEST_WAIT).isBefore(due);
    }
}
