package pibmo.recall.agent.report;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.disk.ByteSize;

/** Writes numbers, sizes and times for people. */
public final class Formats {

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    private Formats() {}

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public static String size(long bytes) {
        return ByteSize.format(bytes);
    }

    public static String time(Instant time, Clock clock) {
        return TIME.format(time.atZone(clock.getZone()));
    }

    public static String age(Instant time, Clock clock) {
        Duration age = Duration.between(time, clock.instant());
        return age.plusMinutes(1).isNegative() ? span(age.negated()) + " in the future" : span(age.abs()) + " ago";
    }

    public static String span(Duration span) {
        if (span.toDays() >= 2) {
            return count(span.toDays(), "day");
        }
        if (span.toHours() >= 2) {
            return count(span.toHours(), "hour");
        }
        return span.toMinutes() >= 2 ? count(span.toMinutes(), "minute") : count(span.toSeconds(), "second");
    }

    /** As an option takes it, in the largest unit that divides it, such as "30d". */
    public static String typed(Duration span) {
        long seconds = span.toSeconds();
        if (seconds % Duration.ofHours(1).toSeconds() != 0) {
            return span.toSecondsPart() == 0 ? span.toMinutes() + "m" : seconds + "s";
        }
        return span.toHoursPart() == 0 ? span.toDays() + "d" : span.toHours() + "h";
    }

    /** Such as "3 copied, 1 appended, 40 unchanged". */
    public static String counts(Run run) {
        String text = Stream.of(Count.values())
                .filter(count -> run.count(count) > 0)
                .map(count -> switch (count) {
                    case FORKED -> count(run.count(count), "new version");
                    case VANISHED -> number(run.count(count)) + " deleted or moved by the client";
                    default -> number(run.count(count)) + " " + count.word();
                })
                .collect(Collectors.joining(", "));
        return text.isEmpty() ? "no files" : text;
    }
}
