package pibmo.recall.transcript.parse;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;

/** Reads the tags in which clients wrap what they add to a conversation. They look like XML, but escape nothing. */
public final class Tags {
    private static final Pattern OPENING = Pattern.compile("\\s*+<([a-z][\\w-]{0,60})(?: [^<>]{0,1000})?>");

    /** People's own tags, and those of HTML, are mostly single words. */
    private static final String CLIENTS_NAME = "[a-z]{1,30}(?:[_-][a-z]{1,30}){1,6}";

    private static final Pattern CLIENTS = Pattern.compile("</?" + CLIENTS_NAME + "(?: [^<>\\n]{0,1000})?>");
    private static final Pattern FIELD = Pattern.compile(
            "(?m)(?:^|(?<=>))[ \\t]{0,8}<([a-z][a-z_-]{0,40})>|</([a-z][a-z_-]{0,40})>(?=\\s*?(?:$|<))");

    private static final int MOST_WRAPPERS = 20;

    private Tags() {}

    /** The name of the tag that a text starts with and closes later, or empty. */
    public static String leading(String text) {
        Matcher tag = OPENING.matcher(text);
        return tag.lookingAt() && text.contains("</" + tag.group(1) + ">") ? tag.group(1) : "";
    }

    /** What the first such tag holds, up to the end if it is not closed; or empty. */
    public static String inside(String tag, String text) {
        int start = startOf(tag, text, 0);
        if (start < 0) {
            return "";
        }
        int end = text.indexOf("</" + tag + ">", start);
        return text.substring(text.indexOf('>', start) + 1, end < 0 ? text.length() : end)
                .strip();
    }

    /** Takes every such tag out of a text, with what it holds, and tells {@code taken} of that. */
    public static String without(String tag, String text, Consumer<String> taken) {
        StringBuilder rest = new StringBuilder();
        String closing = "</" + tag + ">";
        int copied = 0;
        for (int start = startOf(tag, text, 0); start >= 0; start = startOf(tag, text, Math.max(copied, start + 1))) {
            int end = text.indexOf(closing, start);
            if (end < 0) {
                break;
            }
            if (!isQuoted(text, start, end + closing.length())) {
                rest.append(text, copied, start);
                taken.accept(text.substring(Math.min(end, text.indexOf('>', start) + 1), end));
                copied = end + closing.length();
            }
        }
        return copied == 0 ? text : rest.append(text, copied, text.length()).toString();
    }

    /** A wrapper's content as plain lines, in which a field such as {@code <status>done</status>} is "status: done". */
    public static String unwrapped(String text) {
        String outer = leading(text);
        int end = text.lastIndexOf("</" + outer + ">");
        return fields(
                outer.isEmpty() || end < text.indexOf('>')
                        ? text
                        : text.substring(text.indexOf('>') + 1, end)
                                + text.substring(end + outer.length() + "</>".length()));
    }

    /** The same, for fields that have no wrapper around them. */
    public static String fields(String text) {
        String named = FIELD.matcher(text)
                .replaceAll(tag -> tag.group(1) == null ? " " : tag.group(1).replaceAll("[_-]", " ") + ": ");
        return CLIENTS.matcher(named).replaceAll("").replaceAll("(?m) $", "").strip();
    }

    /** The turn for a text that is nothing but a client's wrapper, of a kind that its reader does not know. */
    public static Optional<Turn> unknownWrapper(String text) {
        String tag = leading(text);
        return tag.matches(CLIENTS_NAME) && isAllWrapped(text)
                ? Optional.of(Turn.of(Role.USER, "", text)
                        .from(tag)
                        .showing(unwrapped(text))
                        .with(Mark.UNKNOWN_WRAPPER))
                : Optional.empty();
    }

    /** Whether a text is one wrapper, or several in a row, without any words of the user's. */
    public static boolean isAllWrapped(String text) {
        String rest = text;
        for (int count = 0; count < MOST_WRAPPERS && !leading(rest).isEmpty(); count++) {
            String closing = "</" + leading(rest) + ">";
            rest = rest.substring(rest.lastIndexOf(closing) + closing.length());
        }
        return rest.isBlank() && !text.isBlank();
    }

    /** A client adds its tags before or after a text, so one in the middle of a line is part of that text. */
    private static boolean isQuoted(String text, int start, int end) {
        return start > 0
                && end < text.length()
                && "\n>".indexOf(text.charAt(start - 1)) < 0
                && "\r\n<".indexOf(text.charAt(end)) < 0;
    }

    private static int startOf(String tag, String text, int from) {
        for (int at = text.indexOf("<" + tag, from); at >= 0; at = text.indexOf("<" + tag, at + 1)) {
            int after = at + 1 + tag.length();
            if (text.startsWith(">", after) || (text.startsWith(" ", after) && text.indexOf('>', after) > 0)) {
                return at;
            }
        }
        return -1;
    }
}
