package pibmo.recall.agent.catalog;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Outcome;

/** Describes one finished run. */
public record Run(
        Instant started,
        Duration took,
        boolean scheduled,
        Outcome outcome,
        Map<Count, Long> counts,
        long bytesWritten,
        List<Problem> errors) {
    public long count(Count count) {
        return counts.getOrDefault(count, 0L);
    }

    /** With the errors of a step that came after it. */
    public Run withErrors(List<Problem> later) {
        Outcome overall = outcome == Outcome.OK && !later.isEmpty() ? Outcome.PARTIAL : outcome;
        return new Run(
                started,
                took,
                scheduled,
                overall,
                counts,
                bytesWritten,
                Stream.concat(errors.stream(), later.stream()).toList());
    }

    /** Adds this run's fields to a document. */
    public JsonObject addTo(JsonObject json) {
        json.put("started", started).put("seconds", took.toMillis() / 1000.0);
        json.put("scheduled", scheduled).put("outcome", outcome.id());
        Stream.of(Count.values()).forEach(count -> json.put(count.id(), count(count)));
        return json.put("bytes_written", bytesWritten)
                .put("errors", errors.stream().map(Problem::toJson).toList());
    }
}
