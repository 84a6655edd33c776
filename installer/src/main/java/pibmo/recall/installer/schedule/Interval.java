package pibmo.recall.installer.schedule;

import java.time.Duration;
import java.util.Locale;
import java.util.stream.IntStream;
import pibmo.recall.host.Failure;

/**
 * Holds the time between two runs. It divides a minute, an hour or a day evenly, because only a calendar makes a
 * scheduler catch up after sleep.
 */
public record Interval(int count, Unit unit) {
    public static final Interval HOURLY = new Interval(1, Unit.HOUR);

    /** A unit, and how many of it make the next. */
    public enum Unit {
        DAY(Duration.ofDays(1), 1),
        HOUR(Duration.ofHours(1), 24),
        MINUTE(Duration.ofMinutes(1), 60),
        SECOND(Duration.ofSeconds(1), 60);

        private final Duration length;
        private final int perNext;

        Unit(Duration length, int perNext) {
            this.length = length;
            this.perNext = perNext;
        }
    }

    /** The longest interval that runs at least as often as asked. */
    public static Interval atMost(Duration wanted) {
        for (Unit unit : Unit.values()) {
            for (int count = (int) Math.min(wanted.dividedBy(unit.length), unit.perNext); count > 0; count--) {
                if (unit.perNext % count == 0) {
                    return new Interval(count, unit);
                }
            }
        }
        throw new Failure(Failure.Kind.USAGE, "--every takes the time between runs, such as 15m or 1h.");
    }

    public Duration length() {
        return unit.length.multipliedBy(count);
    }

    /** The seconds, minutes or hours at which it fires. */
    IntStream marks() {
        return IntStream.range(0, unit.perNext / count).map(step -> step * count);
    }

    void requireWholeMinutes(String scheduler) {
        if (unit == Unit.SECOND) {
            throw new Failure(Failure.Kind.USAGE, scheduler + " counts in minutes, so --every must be 1m or more.");
        }
    }

    /** As {@code --every} and {@code --scheduled} take it. */
    @Override
    public String toString() {
        return count + unit.name().substring(0, 1).toLowerCase(Locale.ROOT);
    }
}
