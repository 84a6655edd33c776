package pibmo.recall.doctor;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.doctor.Finding.Verdict;

/** Judges the time since the last occurrence of something that should happen at every interval. */
record Age(Duration span, Duration interval) {
    private static final Duration DAY = Duration.ofDays(1);

    /** Clocks differ a little, and are corrected. */
    private static final Duration SLACK = Duration.ofMinutes(2);

    static Age of(Instant time, Duration interval, Clock clock) {
        return new Age(Duration.between(time, clock.instant()), interval);
    }

    /** Warns past two intervals, and fails past a day or three intervals, whichever is longer. */
    Verdict verdict() {
        if (span.compareTo(DAY) > 0 && span.compareTo(interval.multipliedBy(3)) > 0) {
            return Verdict.FAIL;
        }
        return isInTheFuture() || span.compareTo(interval.multipliedBy(2)) > 0 ? Verdict.WARN : Verdict.OK;
    }

    boolean isInTheFuture() {
        return span.plus(SLACK).isNegative();
    }

    /** Such as "3 hours ago". */
    String words() {
        String amount = Formats.span(span.abs());
        return isInTheFuture() ? amount + " in the future, so a clock was or is wrong" : amount + " ago";
    }
}
