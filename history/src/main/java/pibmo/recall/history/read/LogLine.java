package pibmo.recall.history.read;

import java.util.regex.Pattern;

/** Recognises a line that a program wrote and the user only pasted. Its "never" or "do not" is no rule of the user's. */
public final class LogLine {
    private static final Pattern MARKS =
            Pattern.compile("^\\W{0,3}(?:\\d{4}[-/]\\d\\d[-/]\\d\\d[ T])?\\d\\d:\\d\\d:\\d\\d"
                    + "|^(?:\\S+ ){0,2}\\W?(?:ERR!|(?:ERROR|WARN|WARNING|INFO|DEBUG|FATAL|FAIL)\\b)"
                    + "|^(?:\\S+ )?(?i:[\\w.]*(?:error|exception|warning)|fatal|panic|hint)(?:\\[\\w+]| \\w+\\d)?: "
                    + "|^\\S+\\.\\w+:\\d+(?::\\d+)?: |^at \\S+ ?\\(.*\\)$|^File \".*\", line \\d|^Traceback \\(");

    private LogLine() {}

    public static boolean is(String line) {
        return MARKS.matcher(line.strip()).find();
    }
}
