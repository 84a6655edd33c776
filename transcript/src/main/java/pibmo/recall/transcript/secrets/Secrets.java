package pibmo.recall.transcript.secrets;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds provider tokens, private keys, and passwords in URLs and assignments. It masks the value alone.
 *
 * <p>One pass looks for the characters that can start a secret, and a pattern is tried only there: all text goes
 * through this on its way to the index.
 */
public final class Secrets {
    private record Provider(String kind, String start, Pattern pattern) {
        Provider(String kind, String start, String rest) {
            this(kind, start, Pattern.compile(Pattern.quote(start) + rest));
        }
    }

    private static final List<Provider> PROVIDERS = List.of(
            new Provider("anthropic key", "sk-ant-", "[\\w-]{16,}"),
            new Provider("openai key", "sk-", "(?=[\\w-]*[0-9A-Z])(?=[\\w-]*(?:[A-Z]|[a-z0-9]{14}))[\\w-]{20,}"),
            new Provider("stripe key", "sk_", "(?:live|test)_\\w{12,}"),
            new Provider("stripe key", "rk_", "(?:live|test)_\\w{12,}"),
            new Provider("stripe key", "whsec_", "\\w{20,}"),
            new Provider("github token", "gh", "[pousr]_\\w{20,}"),
            new Provider("github token", "github_pat_", "\\w{20,}"),
            new Provider("gitlab token", "glpat-", "[\\w-]{16,}"),
            new Provider("slack token", "xox", "[abeprs]-[\\w-]{10,}"),
            new Provider("slack token", "xapp-", "[\\w-]{10,}"),
            new Provider("aws key", "AKIA", "[0-9A-Z]{16}"),
            new Provider("aws key", "ASIA", "[0-9A-Z]{16}"),
            new Provider("google key", "AIza", "[\\w-]{30,}"),
            new Provider("google token", "ya29.", "[\\w.-]{20,}"),
            new Provider("google secret", "GOCSPX-", "[\\w-]{20,}"),
            new Provider("npm token", "npm_", "[A-Za-z0-9]{30,}"),
            new Provider("pypi token", "pypi-", "AgE[\\w-]{30,}"),
            new Provider("hugging face token", "hf_", "[A-Za-z0-9]{30,}"),
            new Provider("sendgrid key", "SG.", "[\\w-]{16,}\\.[\\w-]{16,}"),
            new Provider("jwt", "eyJ", "[\\w-]{8,}\\.[\\w-]{8,}\\.[\\w-]{8,}"));

    /** The value is the first group. A key whose end was cut off is masked as far as it looks like one. */
    private static final List<Provider> FRAMED = List.of(
            new Provider(
                    "private key",
                    "-----BEGIN ",
                    "[A-Z ]*PRIVATE KEY[A-Z ]*-----\\s*(?=[\\s\\S]{0,160}?[\\w+/]{20})((?s:.{1,12000}?)(?=\\s*-----END)|[\\w+/=\\s\\\\:,→-]{20,12000})"),
            new Provider("bearer token", "Bearer ", "((?=[\\w.~+/=-]*\\d)[\\w.~+/=-]{16,})"),
            new Provider("bearer token", "bearer ", "((?=[\\w.~+/=-]*\\d)[\\w.~+/=-]{16,})"),
            new Provider("password", "--password ", "(?![-$<])(?=\\S*[^a-z\\s])([^\\s\"']{4,200})"),
            new Provider("password", "-u ", "[\\w.@-]{1,64}:(?![$<]|\\d+\\b)([^\\s\"']{4,200})"),
            new Provider("password", "mysql", "\\w{0,5} [^\\n|;&]{0,200}?(?<= )-p[\"']?(?![$<])([^\\s\"']{4,200})"),
            new Provider("password", "<password>", "(?![$])([^<\\s]{4,200})</"),
            new Provider("basic credentials", "Basic ", "((?=[A-Za-z+/]*[0-9=])[A-Za-z0-9+/]{12,}=*)"),
            new Provider(
                    "password in a URL", "://", "[^\\s/:@\"']{0,200}:(?![$<{*]|\\d+[/?#])([^\\s\"']{1,200})@[\\w\\[]"));

    /** For each pair of ASCII characters, whether a secret can start with it. */
    private static final BitSet STARTS = starts();

    /** A secret's place in a text. */
    public record Found(String kind, int start, int end) {}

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
        List<Found> found = new ArrayList<>();
        for (int at = 0; at < text.length() - 1; at++) {
            char first = text.charAt(at);
            char second = text.charAt(at + 1);
            Found secret = (first | second) < 128 && STARTS.get(first * 128 + second) ? recognised(text, at) : null;
            if (secret == null && (first == '=' || first == ':')) {
                secret = Assignments.secretAt(text, at)
                        .map(value -> withProvider(text, value))
                        .orElse(null);
            }
            if (secret != null) {
                found.add(secret);
                at = secret.end() - 1;
            }
        }
        return found;
    }

    private static @Nullable Found recognised(String text, int at) {
        // In JSON that is quoted as text, a line starts after "\n".
        boolean midWord = at > 0
                && Character.isLetterOrDigit(text.charAt(at - 1))
                && !(at > 1 && text.charAt(at - 2) == '\\')
                && !(at > 2 && text.charAt(at - 3) == '%');
        if (midWord && Character.isLetter(text.charAt(at))) {
            return null;
        }
        for (List<Provider> providers : List.of(PROVIDERS, FRAMED)) {
            for (Provider provider : providers) {
                if (text.startsWith(provider.start(), at)) {
                    Matcher match = provider.pattern().matcher(text).region(at, text.length());
                    if (match.lookingAt()) {
                        return new Found(
                                provider.kind(), match.start(match.groupCount()), match.end(match.groupCount()));
                    }
                }
            }
        }
        return null;
    }

    private static Found withProvider(String text, Found value) {
        Found known = recognised(text, value.start());
        return known == null ? value : new Found(known.kind(), value.start(), value.end());
    }

    private static BitSet starts() {
        BitSet starts = new BitSet();
        Stream.concat(PROVIDERS.stream(), FRAMED.stream())
                .forEach(provider -> starts.set(
                        provider.start().charAt(0) * 128 + provider.start().charAt(1)));
        return starts;
    }
}
