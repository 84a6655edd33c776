package pibmo.recall.transcript.secrets;

import java.util.List;
import org.jspecify.annotations.Nullable;
import pibmo.recall.transcript.secrets.Secrets.Found;

/**
 * The quoted string or bare word that follows a name.
 *
 * @param content the value, or its beginning if it is very long
 * @param quote the character around the value, or a space
 * @param next the character after the value, or a line feed at the end of a line, escaped or not, or of the text
 */
record Value(String content, int start, int end, char quote, char next) {
    /** Only so much is read to judge a value, which bounds the work on one that is rejected. */
    static final int LONGEST_JUDGED = 500;

    private static final String ENDS_IN_SHELL = "\"'`;\\";
    private static final String ENDS_IN_CODE = "\"'`;\\,&()[]{}<>";

    static @Nullable Value inShell(String text, int at) {
        return read(text, at, ENDS_IN_SHELL);
    }

    static @Nullable Value inCode(String text, int at) {
        return read(text, at, ENDS_IN_CODE);
    }

    /** Leaves out the emphasis and the punctuation around a bare word. */
    static @Nullable Value inProse(String text, int at) {
        int from = text.startsWith("**", at) ? at + 2 : at;
        Value value = inShell(text, from);
        if (value == null || value.isQuoted()) {
            return value;
        }
        int end = value.end();
        while (end > from && ".,:)*?".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return of(text, from, end, ' ');
    }

    boolean isQuoted() {
        return quote != ' ';
    }

    /** Makes the finding, which takes in all of a value that was too long to judge. */
    List<Found> as(Name name, String text) {
        return List.of(Providers.identify(text, whole(name, text)));
    }

    private Found whole(Name name, String text) {
        int last = end - start < LONGEST_JUDGED ? end : endOfWord(text, end, text.length(), ENDS_IN_CODE);
        return new Found(name.kind(), name.spelled(), start, last);
    }

    private static @Nullable Value read(String text, int at, String ends) {
        int open = at;
        while (open < text.length() && open - at < 3 && text.charAt(open) == '\\') {
            open++;
        }
        if (open < text.length() && "\"'`".indexOf(text.charAt(open)) >= 0) {
            return quoted(text, open + 1, text.substring(at, open + 1));
        }
        return of(text, at, endOfWord(text, at, Math.min(text.length(), at + LONGEST_JUDGED), ends), ' ');
    }

    private static @Nullable Value quoted(String text, int start, String quote) {
        char mark = quote.charAt(quote.length() - 1);
        int limit = Math.min(text.length(), start + LONGEST_JUDGED);
        int at = start;
        while (at < limit && text.charAt(at) != '\n') {
            if (text.startsWith(quote, at)) {
                return of(text, start, at, mark);
            }
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        // The text was cut off, or the value is very long.
        return endOfWord(text, start, limit, ENDS_IN_CODE) == limit ? of(text, start, limit, mark) : null;
    }

    private static int endOfWord(String text, int from, int limit, String ends) {
        int at = from;
        while (at < limit && text.charAt(at) > ' ' && ends.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return at;
    }

    private static @Nullable Value of(String text, int start, int end, char quote) {
        if (end - start < 4) {
            return null;
        }
        boolean endsLine = end == text.length()
                || text.charAt(end) == '\r'
                || text.startsWith("\\n", end)
                || text.startsWith("\\r", end)
                || text.startsWith(" #", end);
        return new Value(text.substring(start, end), start, end, quote, endsLine ? '\n' : text.charAt(end));
    }
}
