package pibmo.recall.agent.report;

import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Root;

/** Describes a machine as one root shows it. */
public record Machine(String name, Optional<Heartbeat> heartbeat, boolean readable, boolean retired) {
    /** The machines of several roots, each by its newest heartbeat. */
    public static List<Machine> merge(Stream<Machine> sightings) {
        Map<String, Machine> byName = new TreeMap<>();
        sightings.forEach(one -> byName.merge(
                one.name, one, (first, later) -> later.lastRun().isAfter(first.lastRun()) ? later : first));
        return List.copyOf(byName.values());
    }

    static List<Machine> in(Root root, Predicate<String> isRetired) throws DiskException {
        return root.subtrees().stream()
                .map(subtree -> new Machine(
                        subtree.name(),
                        Heartbeat.read(subtree),
                        Files.isExecutable(subtree.folder())
                                && (Files.isReadable(subtree.heartbeat()) || Files.notExists(subtree.heartbeat())),
                        isRetired.test(subtree.name())))
                .toList();
    }

    public Optional<Instant> lastSuccess() {
        return heartbeat.map(Heartbeat::lastSuccess);
    }

    public String words(Clock clock) {
        String sign = lastSuccess()
                .map(time -> "last full sync " + Formats.age(time, clock))
                .orElse(
                        heartbeat.isPresent()
                                ? "no full sync yet"
                                : readable
                                        ? "no sync is on record"
                                        : "its heartbeat.json cannot be read: permission denied");
        return sign + (retired ? " (retired)" : "");
    }

    public JsonObject toJson(Clock clock) {
        return new JsonObject()
                .put("name", name)
                .put(
                        "heartbeat_age_seconds",
                        lastSuccess()
                                .map(time ->
                                        Duration.between(time, clock.instant()).toSeconds())
                                .orElse(null))
                .put("retired", retired);
    }

    private Instant lastRun() {
        return heartbeat.map(Heartbeat::lastRun).orElse(Instant.MIN);
    }
}
