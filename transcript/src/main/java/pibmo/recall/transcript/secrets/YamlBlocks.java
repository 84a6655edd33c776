package pibmo.recall.transcript.secrets;

import java.util.List;
import java.util.regex.Matcher;
import pibmo.recall.transcript.secrets.Secrets.Found;

/** Reads the indented lines after {@code password: |} or {@code password: >-} as one value. */
final class YamlBlocks {
    private static final int MOST_LINES = 200;
    private static final String BREAK = "(?:\\r?\\n|(?:\\\\r)?\\\\n)";

    /** The marks of a diff, a quotation, a comment or a list count as indentation. */
    private static final String INDENT = " +>#-";

    private static final LazyPattern HEAD = new LazyPattern(" {1,9}[|>][-+\\d]{0,2} {0,9}(?=" + BREAK + ")");
    private static final LazyPattern LINE = new LazyPattern(BREAK
            + "(?: {0,9}\\d{1,7}(?:→|\\t|\\\\t|[:-](?= )))?((?:[+>#-]? {1,100}+){0,3}+)"
            + "([^\\r\\n\\\\]{0,8000}+(?:\\\\[^nr][^\\r\\n\\\\]{0,8000}+){0,50}+)");

    private YamlBlocks() {}

    static boolean startsAt(String text, int sign) {
        return HEAD.endAt(text, sign) >= 0;
    }

    static List<Found> read(String text, Name name, int key, int sign) {
        int depth = 0;
        while (key > depth && depth < 100 && INDENT.indexOf(text.charAt(key - depth - 1)) >= 0) {
            depth++;
        }
        Matcher line = LINE.at(text, HEAD.endAt(text, sign));
        if (line == null || line.group(1).length() <= depth || !isSecret(name, content(line))) {
            return List.of();
        }
        int start = line.start(2);
        int end = start;
        for (int count = 0; line != null && count < MOST_LINES; count++) {
            if (!line.group(2).isBlank()) {
                if (line.group(1).length() <= depth) {
                    break;
                }
                end = line.start(2) + content(line).length();
            }
            line = LINE.at(text, line.end());
        }
        return List.of(Providers.identify(text, new Found(name.kind(), name.spelled(), start, end)));
    }

    /** In a JSON string, the last line ends at the quote that closes the string. */
    private static String content(Matcher line) {
        String content = line.group(2);
        boolean escaped = line.group().startsWith("\\");
        for (int at = 1; escaped && at < content.length(); at++) {
            if (content.charAt(at) == '"' && content.charAt(at - 1) != '\\') {
                return content.substring(0, at);
            }
        }
        return content.stripTrailing();
    }

    private static boolean isSecret(Name name, String line) {
        String first = line.substring(0, Math.min(line.length(), Value.LONGEST_JUDGED));
        return name.certain() ? !first.isEmpty() && !Values.isPlaceholder(first) : Assignments.suits(name, first);
    }
}
