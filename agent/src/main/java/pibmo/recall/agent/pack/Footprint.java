package pibmo.recall.agent.pack;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.stored.FileCopy;
import pibmo.recall.agent.stored.StoredFiles;

/**
 * Adds up some stored files.
 *
 * @param bytes the length of their content
 * @param bytesOnDisk the size of the files that hold it, in all their forms
 */
public record Footprint(long files, long packedFiles, long bytes, long bytesOnDisk) {
    public static final Footprint NONE = new Footprint(0, 0, 0, 0);

    public static Footprint of(StoredFiles files, Collection<Manifest.Item> items) {
        return items.stream().map(item -> of(files, item)).reduce(NONE, Footprint::plus);
    }

    /** A file that is missing counts for nothing. */
    public static Footprint of(StoredFiles files, Manifest.Item item) {
        List<Path> places = files.copies(item.stored()).map(FileCopy::place).toList();
        return places.isEmpty()
                ? NONE
                : new Footprint(
                        1,
                        places.get(0).startsWith(files.subtree().packed()) ? 1 : 0,
                        item.length(),
                        places.stream().mapToLong(Footprint::sizeOf).sum());
    }

    /** Zero for what is no regular file, or has just gone. */
    public static long sizeOf(Path file) {
        try {
            FileStat stat = FileStat.of(file);
            return stat.isRegular() ? stat.size() : 0;
        } catch (DiskException gone) {
            return 0;
        }
    }

    public Footprint plus(Footprint other) {
        return new Footprint(
                files + other.files,
                packedFiles + other.packedFiles,
                bytes + other.bytes,
                bytesOnDisk + other.bytesOnDisk);
    }

    public JsonObject addTo(JsonObject json) {
        return json.put("files", files)
                .put("packed_files", packedFiles)
                .put("bytes", bytes)
                .put("bytes_on_disk", bytesOnDisk);
    }
}
