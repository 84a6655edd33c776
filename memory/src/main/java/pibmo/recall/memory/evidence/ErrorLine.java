package pibmo.recall.memory.evidence;

import java.util.Optional;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Text;

/**
 * Holds the line of an output that says what went wrong.
 *
 * @param text without the place in a file, and without a task runner's label
 */
public record ErrorLine(String text) {
    private static final int MOST_LINES = 400;
    private static final int LONGEST = 200;
    private static final int SHORTEST = 10;

    private static final Pattern LABEL = Pattern.compile("^\\[[\\w:. -]{1,40}+] ++");
    private static final Pattern PLACE = Pattern.compile("^[^\\s:]{1,200}+(?<=\\w):\\d++(?::\\d++)?+: ++");
    private static final Pattern COLUMN = Pattern.compile(":\\d++:\\d");
    private static final Pattern TROUBLE = Pattern.compile(
            "(?i)^(?:npm )?(?:error|fatal|panic|err!)(?:\\[\\w++])?[: ]|\\w(?:error|exception): |\\berr_\\w|"
                    + "^\\w++ error |not (?:found|permitted)|permission denied|no such file|no module named|connection refused|"
                    + "\\b(?:cannot|could not|unable to|failed to) \\w");
    private static final Pattern FAILED_TEST = Pattern.compile("^(?:--- )?FAIL(?:ED)?:? ++\\S");

    /** These only say that something failed, or how to call the program. */
    private static final Pattern EMPTY_WORDS =
            Pattern.compile("(?i)task failed|usage:|too many errors|^exit (?:code|status)|^hint:|^warning|=warn");

    private static final Pattern VARYING = Pattern.compile("(?<![\\w.-])/[^\\s'\":]++|\\b[0-9a-f]{7,}+\\b|\\d++");

    /** The first line that names a cause, or else the first test that failed. */
    public static Optional<ErrorLine> in(String output) {
        Optional<ErrorLine> test = Optional.empty();
        for (String whole : output.lines().limit(MOST_LINES).toList()) {
            String line = LABEL.matcher(Text.head(whole, 2 * LONGEST).strip()).replaceFirst("");
            String message = PLACE.matcher(line).replaceFirst("");
            if (message.length() < SHORTEST || EMPTY_WORDS.matcher(message).find()) {
                continue;
            }
            // A place without a column may be from grep, or from the log of a test that passes.
            boolean placed = message.length() < line.length()
                    && (test.isPresent()
                            || COLUMN.matcher(line)
                                    .region(0, line.length() - message.length())
                                    .find());
            if (placed || TROUBLE.matcher(message).find()) {
                return Optional.of(new ErrorLine(Text.line(message, LONGEST)));
            }
            if (test.isEmpty() && FAILED_TEST.matcher(message).find()) {
                test = Optional.of(new ErrorLine(Text.line(message, LONGEST)));
            }
        }
        return test;
    }

    /** Equal for two sightings of one error, whose numbers, hashes and absolute paths may differ. */
    public String signature() {
        return VARYING.matcher(text).replaceAll("*");
    }
}
