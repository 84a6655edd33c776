package pibmo.recall.history.words;

import java.util.HashSet;
import java.util.Set;

/** Drops the lines that a text has had before. Code and logs have many, and they add no word to find. */
public final class RepeatedLines {
    /** A shorter line costs less to index than to remember. */
    private static final int SHORTEST = 12;

    private RepeatedLines() {}

    /** A number at a line's start stays, and does not make the line another. */
    public static String dropFrom(String text) {
        Set<String> seen = new HashSet<>();
        StringBuilder kept = new StringBuilder(0);
        int copied = 0;
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = text.indexOf('\n', start);
            end = end < 0 ? text.length() : end;
            int rest = afterNumber(text, start, end);
            if (end - rest >= SHORTEST && !seen.add(text.substring(rest, end))) {
                kept.append(text, copied, rest);
                copied = end;
            }
        }
        return copied == 0 ? text : kept.append(text, copied, text.length()).toString();
    }

    private static int afterNumber(String text, int start, int end) {
        int at = start;
        while (at < end && (text.charAt(at) == ' ' || (text.charAt(at) >= '0' && text.charAt(at) <= '9'))) {
            at++;
        }
        // Digits that start a word, as in a hash, belong to the line.
        return at < end && at > start && text.charAt(at - 1) != ' ' && Character.isLetter(text.charAt(at)) ? start : at;
    }
}
