package pibmo.recall.agent.forgotten;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;

/**
 * Finds a secret in a text without holding it. A rolling checksum finds the candidates, and a salted hash confirms them.
 *
 * @param checksum only 16 bits, so that it is of no help in guessing the secret
 */
public record SecretDigest(int length, int checksum, String salt, String sha256) {
    private static final int BASE = 31;
    private static final int CHECKED_BITS = 0xFFFF;

    public static SecretDigest of(String secret, String salt) {
        return new SecretDigest(secret.length(), secret.hashCode() & CHECKED_BITS, salt, hash(salt, secret));
    }

    static SecretDigest of(JsonObject json) throws JsonException {
        return new SecretDigest(
                (int) Math.max(1, json.number("length")),
                (int) json.number("checksum"),
                json.text("salt"),
                json.text("sha256"));
    }

    public boolean is(String secret) {
        return sha256.equals(hash(salt, secret));
    }

    public String replaceIn(String text, String replacement) {
        return in(text).map(secret -> text.replace(secret, replacement)).orElse(text);
    }

    /** The secret, if the text has it. */
    public Optional<String> in(String text) {
        int leaving = 1;
        for (int power = 0; power < length; power++) {
            leaving *= BASE;
        }
        int rolling = 0;
        for (int end = 0; end < text.length(); end++) {
            rolling = rolling * BASE + text.charAt(end) - (end < length ? 0 : leaving * text.charAt(end - length));
            if (end + 1 >= length
                    && (rolling & CHECKED_BITS) == checksum
                    && is(text.substring(end + 1 - length, end + 1))) {
                return Optional.of(text.substring(end + 1 - length, end + 1));
            }
        }
        return Optional.empty();
    }

    JsonObject toJson() {
        return new JsonObject()
                .put("length", length)
                .put("checksum", checksum)
                .put("salt", salt)
                .put("sha256", sha256);
    }

    private static String hash(String salt, String secret) {
        return RunningHash.of((salt + secret).getBytes(UTF_8)).sha256();
    }
}
