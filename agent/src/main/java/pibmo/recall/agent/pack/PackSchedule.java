package pibmo.recall.agent.pack;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;

/** Remembers in {@code packing.json} when a scheduled run last finished packing, so that most runs need not read the ledger. */
public record PackSchedule(Root root, Duration age) {
    private static final Duration LONGEST_PAUSE = Duration.ofDays(1);

    static Path fileIn(Root root) {
        return root.folder().resolve("packing.json");
    }

    /** Whether the last finished run was a day ago, or as long ago as files must be old, or went by another age. */
    public boolean isDue(Instant now) {
        try {
            JsonObject last = Json.parse(Disk.readSmall(fileIn(root)).orElse(new byte[0]));
            Duration since = Duration.between(last.time("finished"), now).abs();
            return last.number("age_seconds") != age.toSeconds()
                    || since.compareTo(LONGEST_PAUSE) >= 0
                    || since.compareTo(age) >= 0;
        } catch (DiskException | JsonException absentOrDamaged) {
            return true;
        }
    }

    public void finished(Instant now) throws DiskException {
        Disk.writeAtomically(
                fileIn(root), Json.line(new JsonObject().put("finished", now).put("age_seconds", age.toSeconds())));
    }
}
