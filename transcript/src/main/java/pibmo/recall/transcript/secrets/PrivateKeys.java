package pibmo.recall.transcript.secrets;

import java.util.List;
import pibmo.recall.transcript.secrets.Secrets.Found;

/**
 * Finds the body of a private key. It follows the runs of Base64 rather than the lines, so that it does not matter what
 * stands before each line, or whether the BEGIN or the END line was cut off.
 */
final class PrivateKeys {
    private static final String KIND = "private key";
    private static final int LONGEST_BODY = 16_000;
    private static final int LONGEST_HEADERS = 400;
    private static final int LONGEST_GAP = 200;
    private static final int SHORTEST_RUN = 20;
    private static final int FULL_LINE = 60;
    private static final String BLANKS = "(?:\\s|\\\\[nr]){0,200}+";
    private static final LazyPattern BEGIN = new LazyPattern(
            "---- ?BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-{4,5}" + BLANKS + "|Private-Lines: \\d{1,3}" + BLANKS);
    private static final LazyPattern END = new LazyPattern("-----END [A-Z0-9 ]{0,30}PRIVATE KEY");
    private static final LazyPattern SHORT_LINE = new LazyPattern(
            "(?:\\r?\\n|(?:\\\\r)?\\\\n)(?:[ \\t>#+→|:-]|\\\\t|\\d++(?![A-Za-z+/=])){0,40}+[A-Za-z0-9+/]{1,19}+={0,2}(?=[\\r\\n\"\\\\]|\\z)");

    private PrivateKeys() {}

    static void addTo(Triggers triggers) {
        Triggers.Finder after = PrivateKeys::afterBegin;
        triggers.add("----BEGIN ", after);
        triggers.add("---- BEGIN ", after);
        triggers.add("Private-Lines: ", after);
        triggers.add("-----END ", PrivateKeys::beforeEnd);
    }

    private static List<Found> afterBegin(String text, int at) {
        int start = BEGIN.endAt(text, at);
        if (start < 0) {
            return List.of();
        }
        String body = text.substring(start, nextFrame(text, start));
        int end = endOfRuns(body);
        if (end == 0) {
            return List.of();
        }
        if (END.endAt(text, start + body.length()) >= 0) {
            end = body.stripTrailing().length();
        }
        return List.of(new Found(KIND, Name.assignedAt(text, Math.max(0, at - 1)), start, start + end));
    }

    private static int nextFrame(String text, int from) {
        int limit = Math.min(text.length(), from + LONGEST_BODY);
        int at = from;
        while (at < limit && !isFrame(text, at)) {
            at++;
        }
        return at;
    }

    private static boolean isFrame(String text, int at) {
        return text.charAt(at) == '-'
                && (text.startsWith("-----END", at)
                        || text.startsWith("----BEGIN ", at)
                        || text.startsWith("---- BEGIN ", at)
                        || text.startsWith("-Lines: ", at));
    }

    /** Returns where the runs of Base64 that follow each other closely end, or 0 if there is none. */
    private static int endOfRuns(String body) {
        int end = 0;
        int length = 0;
        int at = 0;
        while (at < body.length() && at - end < (end == 0 ? LONGEST_HEADERS : LONGEST_GAP)) {
            int start = at;
            while (at < body.length() && isBase64(body.charAt(at))) {
                at++;
            }
            if (isKeyText(body, start, at)) {
                end = at;
                length = at - start;
            }
            at++;
        }
        return length >= FULL_LINE ? Math.max(end, SHORT_LINE.endAt(body, end)) : end;
    }

    private static List<Found> beforeEnd(String text, int frame) {
        if (END.endAt(text, frame) < 0) {
            return List.of();
        }
        int start = frame;
        int at = frame;
        while (at > 0 && start - at < LONGEST_GAP && frame - at < LONGEST_BODY) {
            int end = at;
            while (at > 0 && isBase64(text.charAt(at - 1))) {
                at--;
            }
            if (end - at >= FULL_LINE && isKeyText(text, at, end)) {
                start = at > 0 && text.charAt(at - 1) == '\\' ? at + 1 : at;
            }
            at--;
            if (text.startsWith("----", at - 3)) {
                break;
            }
        }
        int end = start + text.substring(start, frame).stripTrailing().length();
        return start == frame ? List.of() : List.of(new Found(KIND, "", start, end));
    }

    /** Code that mentions the BEGIN line has long names and paths after it. */
    private static boolean isKeyText(String text, int start, int end) {
        if (end - start < SHORTEST_RUN) {
            return false;
        }
        String run = text.substring(start, Math.min(end, start + Value.LONGEST_JUDGED));
        return run.length() >= FULL_LINE || run.contains("MII") || Values.isRandom(run);
    }

    private static boolean isBase64(char character) {
        return Values.isAlphanumeric(character) || character == '+' || character == '/' || character == '=';
    }
}
