package pibmo.recall.agent.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Set;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.stored.PackHeader;

/**
 * Records in {@code packed.jsonl} each file that was packed, and each that was left because it would not shrink. The second
 * kind of line spares later runs from trying again. No reader of the archive needs the log.
 */
final class PackLog {
    private final Path file;
    private final Clock clock;
    private final Set<String> left = new HashSet<>();
    private final ByteArrayOutputStream unwritten = new ByteArrayOutputStream();

    PackLog(Root root, Clock clock) throws DiskException {
        this.file = fileIn(root);
        this.clock = clock;
        String text = Files.exists(file) ? new String(Disk.readAll(file), UTF_8) : "";
        for (String line : text.lines().filter(one -> one.contains("\"left\"")).toList()) {
            try {
                JsonObject json = Json.parse(line.getBytes(UTF_8));
                left.add(keyOf(json.text("sha256"), json.has("base")));
            } catch (JsonException torn) {
                // That file is tried again.
            }
        }
    }

    static Path fileIn(Root root) {
        return root.folder().resolve("packed.jsonl");
    }

    /** Whether this content did not shrink when it was last tried in this form. */
    boolean wasLeft(PackHeader header) {
        return left.contains(keyOf(header.content().sha256(), header.base().isPresent()));
    }

    void packed(RelativePath stored, PackHeader header, long size) {
        add(
                "packed",
                stored,
                header.toJson().put("packed", header.form().placeOf(stored)).put("size", size));
    }

    void left(RelativePath stored, PackHeader header) {
        add("left", stored, header.toJson());
    }

    /** Returns once the lines are durable. */
    void write() throws DiskException {
        if (unwritten.size() > 0) {
            Disk.appendLines(file, unwritten.toByteArray());
            unwritten.reset();
        }
    }

    private void add(String action, RelativePath stored, JsonObject details) {
        unwritten.writeBytes(Json.line(new JsonObject()
                .put("time", clock.instant().truncatedTo(ChronoUnit.SECONDS))
                .put("action", action)
                .put("stored", stored)
                .putAll(details)));
    }

    private static String keyOf(String sha256, boolean isPatch) {
        return sha256 + (isPatch ? " as a patch" : "");
    }
}
