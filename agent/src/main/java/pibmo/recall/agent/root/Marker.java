package pibmo.recall.agent.root;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Links;

/**
 * Writes and looks for the file that tells a consolidated root from the empty folder where its disk is mounted. Every
 * machine writes the same bytes, so that several may start at once.
 */
public final class Marker {
    private Marker() {}

    public static Path file(Root root) {
        return root.folder().resolve("recall-consolidated.json");
    }

    /** Fails if the root is out of reach, or of a newer format. */
    public static boolean isIn(Root root) throws DiskException {
        try {
            long format =
                    Json.parse(Disk.readSmall(file(root)).orElse(new byte[0])).number("format");
            if (format > Root.FORMAT) {
                throw new Failure("the destination at " + root.folder() + " has format " + format
                        + ", and this Recall knows formats up to " + Root.FORMAT
                        + ". Upgrade Recall; nothing was changed there.");
            }
            return true;
        } catch (JsonException absentOrHalfArrived) {
            return FileStat.ifPresent(file(root)).isPresent();
        }
    }

    public static void write(Root root) throws DiskException {
        byte[] text = Json.line(new JsonObject().put("program", "recall").put("format", Root.FORMAT));
        try (OpenFile out = OpenFile.create(file(root))) {
            out.write(ByteBuffer.wrap(text), 0);
        } catch (DiskException e) {
            // Another machine was first.
            if (!Files.exists(file(root))) {
                throw e;
            }
        }
    }

    public static void makeDurable(Root root) throws DiskException {
        Disk.syncFile(file(root));
        Disk.syncFolder(root.folder());
        Disk.syncAncestors(Links.resolve(root.folder()));
    }

    /** For a folder that should have a marker. */
    public static String absence(Root root) {
        return root.folder() + " has no " + file(root).getFileName()
                + (Files.isDirectory(root.machines())
                        ? ", although it has machines/"
                        : ", so it is no destination, or its disk seems not to be mounted");
    }
}
