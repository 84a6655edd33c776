package pibmo.recall.cli.command;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lengths of time as people type them: {@code 90s}, {@code 15 min}, {@code 1h30m}, {@code 1d}. */
public final class Durations {
    private static final Pattern PART = Pattern.compile(
            "\\G\\s*(\\d{1,6}(?:\\.\\d{1,3})?)\\s*(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)");
    private static final Map<Character, Duration> UNITS = Map.of(
            's',
            Duration.ofSeconds(1),
            'm',
            Duration.ofMinutes(1),
            'h',
            Duration.ofHours(1),
            'd',
            Duration.ofDays(1),
            'w',
            Duration.ofDays(7));

    private Durations() {}

    /** Needs nothing of picocli, whose classes Java cannot share, so that a scheduled run loads none. */
    public static Optional<Duration> parse(String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT);
        if (text.equals("0")) {
            return Optional.of(Duration.ZERO);
        }
        Duration total = Duration.ZERO;
        int end = 0;
        for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
            long unit = requireNonNull(UNITS.get(part.group(2).charAt(0))).toMillis();
            total = total.plusMillis(Math.round(Double.parseDouble(part.group(1)) * unit));
        }
        return end == 0 || end < text.length() ? Optional.empty() : Optional.of(total);
    }
}
