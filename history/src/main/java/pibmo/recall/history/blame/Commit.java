package pibmo.recall.history.blame;

import java.time.Instant;
import pibmo.recall.transcript.Text;

/**
 * Holds what a repository says about one commit.
 *
 * @param authored survives a rebase, unlike {@code committed}
 */
public record Commit(String hash, String subject, Instant authored, Instant committed) {
    private static final int SHORT_HASH = 7;

    public String shortHash() {
        return Text.head(hash, SHORT_HASH);
    }
}
