package pibmo.recall.agent.disk;

import org.jspecify.annotations.Nullable;

/** Identifies some bytes by their number and their SHA-256, in lower-case hex. */
public record Content(long length, String sha256) {
    public Content {
        if (length < 0 || sha256.length() != 64) {
            throw new IllegalArgumentException("not a length and a SHA-256: " + length + ", " + sha256);
        }
    }

    // By hand, for the reason that RelativePath gives.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Content content && length == content.length && sha256.equals(content.sha256);
    }

    @Override
    public int hashCode() {
        return sha256.hashCode();
    }
}
