package pibmo.recall.memory.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Collectors;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.secrets.Secrets;

/** Keeps secrets out of the vault, which is committed and shared, and masks those that others have put there. */
final class SecretGuard {
    private SecretGuard() {}

    /**
     * Refuses text that holds a secret, or that UTF-8 cannot hold.
     *
     * @param what names the text in the error, which never quotes it
     */
    static void requireWritable(String what, String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new Failure(what + " holds half of a surrogate pair, which UTF-8 cannot store. Remove it.");
        }
        List<Secrets.Found> secrets = Secrets.find(text);
        if (!secrets.isEmpty()) {
            String kinds = secrets.stream()
                    .limit(5)
                    .map(secret -> secret.kind() + " in line " + (lineEndsIn(text.substring(0, secret.start())) + 1))
                    .collect(Collectors.joining(", "));
            throw new Failure(what + " holds a secret (" + kinds + "), and the vault is shared with the repository."
                    + " Say where the secret is kept instead; nothing was written.");
        }
    }

    /** Masks the secrets, and leaves every line at its number. */
    static String mask(String text) {
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (Secrets.Found secret : Secrets.find(text)) {
            masked.append(text, copied, secret.start())
                    .append("[masked]")
                    .append("\n".repeat(lineEndsIn(text.substring(secret.start(), secret.end()))));
            copied = secret.end();
        }
        return masked.append(text, copied, text.length()).toString();
    }

    private static int lineEndsIn(String text) {
        return VaultText.lines(text).size() - 1;
    }
}
