package pibmo.recall.agent.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Root;

/** Lists in {@code idle-runs.jsonl} the runs that did not open the database, until the next run that does. */
public record IdleRuns(Root root) {
    /** Needs no sync: the heartbeat is what says that the schedule lives. */
    public void add(Run run) throws DiskException {
        try (OpenFile out = OpenFile.openOrCreate(file())) {
            JsonObject line =
                    run.addTo(new JsonObject()).put("milliseconds", run.took().toMillis());
            out.write(ByteBuffer.wrap(Json.line(line)), out.size());
        }
    }

    /** The oldest first. A line that cannot be read is left out. */
    List<Run> all() {
        List<Run> runs = new ArrayList<>();
        for (String line : text().lines().toList()) {
            try {
                runs.add(fromJson(Json.parse(line.getBytes(UTF_8))));
            } catch (JsonException torn) {
                // Only that run is missing from the list.
            }
        }
        return runs;
    }

    void clear() throws DiskException {
        if (Files.exists(file())) {
            Disk.delete(file());
        }
    }

    private String text() {
        try {
            return Files.isRegularFile(file()) ? new String(Disk.readAll(file()), UTF_8) : "";
        } catch (DiskException justCleared) {
            return "";
        }
    }

    private static Run fromJson(JsonObject json) throws JsonException {
        Map<Count, Long> counts = new EnumMap<>(Count.class);
        for (Count count : Count.values()) {
            counts.put(count, json.number(count.id()));
        }
        List<Problem> errors = new ArrayList<>();
        for (JsonObject error : json.objects("errors")) {
            errors.add(Problem.fromJson(error));
        }
        return new Run(
                json.time("started"),
                Duration.ofMillis(json.number("milliseconds")),
                json.flag("scheduled", false),
                errors.isEmpty() ? Outcome.OK : Outcome.PARTIAL,
                counts,
                0,
                errors);
    }

    private Path file() {
        return root.folder().resolve("idle-runs.jsonl");
    }
}
