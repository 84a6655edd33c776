package pibmo.recall.agent.root;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;

/**
 * Holds a machine's sign of life, which travels with its subtree.
 *
 * @param sequence the ledger's last line when the run ended, by which a copy knows whether its ledger has arrived
 */
public record Heartbeat(
        String machine,
        Instant lastRun,
        @Nullable Instant lastSuccess,
        @Nullable Instant lastScheduledSuccess,
        String outcome,
        @Nullable Duration interval,
        String version,
        @Nullable RunId run,
        long sequence) {
    /** The heartbeat after a run, which is a scheduled one if it has an interval. */
    public static Heartbeat after(
            Optional<Heartbeat> previous,
            String machine,
            Instant time,
            Outcome outcome,
            Optional<Duration> interval,
            long sequence) {
        Instant now = time.truncatedTo(ChronoUnit.SECONDS);
        boolean success = outcome == Outcome.OK;
        return new Heartbeat(
                machine,
                now,
                success ? now : previous.map(Heartbeat::lastSuccess).orElse(null),
                success && interval.isPresent()
                        ? now
                        : previous.map(Heartbeat::lastScheduledSuccess).orElse(null),
                outcome.id(),
                interval.or(() -> previous.map(Heartbeat::interval)).orElse(null),
                Release.VERSION,
                RunId.make(now),
                sequence);
    }

    /** Nothing if the file is absent or damaged: the next run replaces it either way. */
    public static Optional<Heartbeat> read(Subtree subtree) {
        try {
            return readUnlessWithheld(subtree);
        } catch (DiskException e) {
            return Optional.empty();
        }
    }

    /** Like {@link #read}, but fails for a file that is evicted or forbidden, which may be another writer's. */
    public static Optional<Heartbeat> readUnlessWithheld(Subtree subtree) throws DiskException {
        try {
            JsonObject json = Json.parse(Disk.readSmall(subtree.heartbeat()).orElse(new byte[0]));
            return Optional.of(new Heartbeat(
                    json.text("machine"),
                    json.time("last_run"),
                    json.has("last_success") ? json.time("last_success") : null,
                    json.has("last_scheduled_success") ? json.time("last_scheduled_success") : null,
                    json.text("outcome"),
                    json.has("interval_seconds") ? Duration.ofSeconds(json.number("interval_seconds")) : null,
                    json.text("version"),
                    json.has("run_id") ? RunId.parse(json.text("run_id")).orElse(null) : null,
                    json.has("sequence") ? json.number("sequence") : 0));
        } catch (DiskException | JsonException e) {
            if (e instanceof DiskException disk && disk.isWithheld()) {
                throw disk;
            }
            return Optional.empty();
        }
    }

    public void write(Subtree subtree) throws DiskException {

        Disk.writeAtomically(subtree.heartbeat(), Json.pretty(toJson()).getBytes(UTF_8));
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("machine", machine)
                .put("last_run", lastRun)
                .put("last_success", lastSuccess)
                .put("last_scheduled_success", lastScheduledSuccess)
                .put("outcome", outcome)
                .put("interval_seconds", interval == null ? null : interval.toSeconds())
                .put("version", version)
                .put("run_id", run)
                .put("sequence", sequence);
    }
}
