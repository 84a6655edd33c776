package pibmo.recall.history.export;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.secrets.Secrets;

/**
 * Masks at least all that recap would. That is far more than {@link Secrets} does: recap checks each text's digest
 * after its own masking, so a text must come through that unchanged.
 */
final class Redactor {
    static final String SECRET_LINE = "[redacted-secret-line]";

    private static final String SPACES =
            "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";
    private static final String SPACE = "[" + SPACES + "]";
    private static final int ANY_CASE = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL;
    private static final String START = "(?<![\\p{L}\\p{N}_])";
    private static final int MOST_PASSES = 6;

    private static final Pattern TOKEN = Pattern.compile(
            "(?<!\\w)(?:sk-(?!ant-|or-v1-)[\\w-]{32}|sk-ant-(?:api03|admin01)-[\\w-]{80}"
                    + "|(?:sk-or-v1-|xai-|pplx-|csk-|ops_|pcsk_|lsv2_)[\\w-]{20}|(?:gsk|hf|[sr]k_live|[sr]k_test)_[A-Za-z0-9]{20}"
                    + "|(?:gh[pousr]|github_pat)_\\w{30}|xox[baprs]-[A-Za-z0-9-]{20}|AIza[\\w-]{35})|(?<![A-Z0-9])A[KS]IA[A-Z0-9]{16}");
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "(?:api|token|secret|pass|credential|creds|key|access|auth)[a-z0-9_.-]*+[\"']?" + SPACE + "*+[:=]" + SPACE
                    + "*+[\"']?(?:bearer" + SPACE + "++)?[^,\"'" + SPACES + "]{12}",
            ANY_CASE);
    private static final Pattern OTHERS = Pattern.compile(
            START + "bearer" + SPACE + "++[a-z0-9._~+/=-]{20}"
                    + "|[a-z0-9+.-]://[^/:@" + SPACES + "]++:[^/@" + SPACES + "]++@"
                    + "|sntryu_\\p{XDigit}{64}|sentry.{0,40}" + START
                    + "\\p{XDigit}{64}|(?:phrase|access_?token).{0,40}" + START + "[a-z0-9]{64}",
            ANY_CASE);
    private static final Pattern KEY_BLOCK =
            Pattern.compile("(?s)-----BEGIN ([A-Z0-9 ]*PRIVATE KEY)-----.*?-----END \\1-----");
    private static final Pattern WHITESPACE = Pattern.compile(SPACE + "++");
    private static final Pattern LINE_END = Pattern.compile("\\r\\n|[\\r\\x0b\\x0c\\x1c-\\x1e\\x85\\u2028\\u2029]");

    private Redactor() {}

    /** At most this many characters. A cut or a marker can itself make a match, so it goes on until nothing changes. */
    static String redact(String raw, int most) {
        String text = LINE_END.matcher(Secrets.mask(raw)).replaceAll("\n");
        text = Text.head(KEY_BLOCK.matcher(text).replaceAll("[redacted-private-key-block]"), (int)
                Math.min(Integer.MAX_VALUE, most + 1000L));
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            String next = Text.head(once(text), most);
            if (next.equals(text)) {
                return text;
            }
            text = next;
        }
        return SECRET_LINE;
    }

    static boolean hasToken(String text) {
        return TOKEN.matcher(text).find();
    }

    private static String once(String text) {
        // Where recap would drop the whole text, losing the lines of the match is enough, and keeps far more.
        StringBuilder marked = new StringBuilder(text);
        for (Pattern pattern : List.of(TOKEN, ASSIGNMENT, OTHERS)) {
            pattern.matcher(text).results().forEach(match -> mark(marked, match.start(), match.end()));
        }
        int[] places = IntStream.range(0, text.length())
                .filter(at -> !isSpace(text.charAt(at)))
                .toArray();
        TOKEN.matcher(WHITESPACE.matcher(text).replaceAll(""))
                .results()
                .forEach(match -> mark(marked, places[match.start()], places[match.end() - 1] + 1));
        String[] lines = text.split("\n", -1);
        String[] marks = marked.toString().split("\n", -1);
        return IntStream.range(0, lines.length)
                .mapToObj(at -> lines[at].equals(marks[at]) ? lines[at] : SECRET_LINE)
                .collect(Collectors.joining("\n"));
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;
    }

    private static void mark(StringBuilder text, int start, int end) {
        IntStream.range(start, end).filter(at -> text.charAt(at) != '\n').forEach(at -> text.setCharAt(at, '\0'));
    }
}
