package pibmo.recall.transcript;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Makes a record's text fit to index and to show. */
public final class Text {
    private static final int SHORTEST_BASE64 = 200;
    private static final Pattern COLOURS = Pattern.compile("\u001b\\[[0-9;?]*[A-Za-z]");

    private Text() {}

    /** FNV-1a, which refs depend on, so it never changes. */
    public static long hash(String kind, String text) {
        long hash = 0xcbf29ce484222325L;
        for (String part : List.of(kind, "\0", text)) {
            for (int at = 0; at < part.length(); at++) {
                hash = (hash ^ part.charAt(at)) * 0x100000001b3L;
            }
        }
        return hash;
    }

    /** At most this many characters, and never half of one. */
    public static String head(String text, int most) {
        return text.length() <= most
                ? text
                : text.substring(0, most > 0 && Character.isHighSurrogate(text.charAt(most - 1)) ? most - 1 : most);
    }

    public static String tail(String text, int most) {
        return text.substring(Math.max(0, text.length() - most));
    }

    /** On one line, with an ellipsis if it is cut, which is between two words if one ends near. */
    public static String line(String text, int most) {
        String flat = head(text, most * 4).replaceAll("\\s+", " ").strip();
        return flat.length() <= most && text.length() <= most * 4
                ? flat
                : head(flat, most - 1).replaceFirst("(?<=.{40}) \\S{0,15}$", "") + "…";
    }

    /** Without colour codes, base64 and lone surrogates. */
    public static String clean(String raw) {
        String text = (raw.indexOf('\u001b') < 0 ? raw : COLOURS.matcher(raw).replaceAll("")).strip();
        StringBuilder clean = new StringBuilder(0);
        int copied = 0;
        int run = 0;
        for (int at = 0; at <= text.length(); at++) {
            char next = at < text.length() ? text.charAt(at) : ' ';
            if (isBase64(next)) {
                continue;
            }
            if (at - run >= SHORTEST_BASE64 && looksRandom(text, run, at) && !isPartOfToken(text, run, at)) {
                clean.append(text, copied, run).append("[base64]");
                copied = at;
            }
            if (Character.isSurrogate(next) && isAlone(text, at)) {
                clean.append(text, copied, at).append('\uFFFD');
                copied = at + 1;
            }
            run = at + 1;
        }
        return copied == 0 ? text : clean.append(text, copied, text.length()).toString();
    }

    private static boolean isBase64(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '/' && c <= '9') || c == '+';
    }

    /** A long path has the same alphabet, but few capitals. */
    private static boolean looksRandom(String text, int start, int end) {
        return end - start > 10 * SHORTEST_BASE64
                || IntStream.range(start, end)
                                        .filter(at -> Character.isUpperCase(text.charAt(at)))
                                        .count()
                                * 5
                        > end - start;
    }

    /** A long JWT must stay whole, or it would not be known for a secret. */
    private static boolean isPartOfToken(String text, int start, int end) {
        return end - start < 20 * SHORTEST_BASE64
                && (text.startsWith("eyJ", start) || (start > 0 && "._-".indexOf(text.charAt(start - 1)) >= 0));
    }

    private static boolean isAlone(String text, int at) {
        return Character.isHighSurrogate(text.charAt(at))
                ? at + 1 == text.length() || !Character.isLowSurrogate(text.charAt(at + 1))
                : at == 0 || !Character.isHighSurrogate(text.charAt(at - 1));
    }
}
