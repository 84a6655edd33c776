package pibmo.recall.clients.api;

import java.time.Duration;
import java.util.Optional;
import pibmo.recall.agent.report.Formats;

/**
 * Says when a client deletes its conversations.
 *
 * @param words the rule, in words that follow the client's name
 */
public record RetentionPolicy(String words, Optional<Duration> age) {
    public static final RetentionPolicy NOT_BY_AGE = new RetentionPolicy("does not delete by age", Optional.empty());

    public static RetentionPolicy deletesAfter(Duration age) {
        return new RetentionPolicy(
                "deletes after " + (age.toHoursPart() == 0 ? Formats.count(age.toDays(), "day") : Formats.span(age)),
                Optional.of(age));
    }
}
