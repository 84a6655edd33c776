package pibmo.recall.transcript.secrets;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds provider tokens, private keys, and the secrets that a name, a command or a URL gives away. It masks the value
 * alone. The text may be plain or the inside of a JSON string.
 *
 * <p>One pass looks for the characters that can lead to a secret, and a pattern is tried only there: all text goes
 * through this on its way to the index.
 */
public final class Secrets {
    private static final int LONGEST_NAME = 64;
    private static final Triggers TRIGGERS = triggers();

    /**
     * A secret's place in a text.
     *
     * @param name the variable, header, flag or host that the secret belongs to, or empty if only the kind is known. It
     *     has at most 64 characters and holds no secret.
     */
    public record Found(String kind, String name, int start, int end) {
        Found named(String other) {
            return new Found(kind, other, start, end);
        }
    }

    private Secrets() {}

    public static String mask(String text) {
        return mask(text, find(text));
    }

    public static String mask(String text, List<Found> secrets) {
        if (secrets.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (Found secret : secrets) {
            masked.append(text, copied, secret.start()).append("[masked]");
            copied = secret.end();
        }
        return masked.append(text, copied, text.length()).toString();
    }

    /** In order, and never overlapping. */
    public static List<Found> find(String text) {
        List<Found> candidates = TRIGGERS.scan(text);
        if (candidates.isEmpty()) {
            return candidates;
        }
        // The sort is stable, so of two that start together the one with the earlier trigger wins.
        candidates.sort(Comparator.comparingInt(Found::start));
        List<Found> found = new ArrayList<>();
        Found previous = null;
        for (Found secret : candidates) {
            if (previous == null || secret.start() >= previous.end()) {
                found.add(secret.named(safeName(text, secret, previous)));
                previous = secret;
            }
        }
        return found;
    }

    /** A name is shown and stored in clear, so it is dropped on any doubt. */
    private static String safeName(String text, Found secret, @Nullable Found previous) {
        String name = secret.name();
        boolean doubtful = holds(name, text, secret)
                || (previous != null && holds(name, text, previous))
                || Values.hasRandomRun(name)
                || !TRIGGERS.scan(name).isEmpty();
        return doubtful ? "" : name.substring(0, Math.min(name.length(), LONGEST_NAME));
    }

    private static boolean holds(String name, String text, Found secret) {
        return secret.end() - secret.start() <= name.length()
                && name.contains(text.substring(secret.start(), secret.end()));
    }

    private static Triggers triggers() {
        Triggers triggers = new Triggers();
        Providers.addTo(triggers);
        PrivateKeys.addTo(triggers);
        Commands.addTo(triggers);
        Urls.addTo(triggers);
        Headers.addTo(triggers);
        NamedSecrets.addTo(triggers);
        return triggers;
    }
}
