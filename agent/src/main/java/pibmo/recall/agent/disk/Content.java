package pibmo.recall.agent.disk;

/** Identifies some bytes by their number and their SHA-256, in lower-case hex. */
public record Content(long length, String sha256) {
    public Content {
        if (length < 0 || sha256.length() != 64) {
            throw new IllegalArgumentException("not a length and a SHA-256: " + length + ", " + sha256);
        }
    }
}
