package pibmo.recall.history.space;

import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.pack.Footprint;
import pibmo.recall.agent.pack.Packing;
import pibmo.recall.agent.pack.Saving;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.history.files.ArchivedFile;
import pibmo.recall.history.files.ArchivedFiles;
import pibmo.recall.history.files.Grouping;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.store.IndexFolder;

/**
 * Adds up a root's stored files by client, project, conversation and source file. Each list has the largest first.
 *
 * @param versions for each source file, the versions that its client has since replaced
 * @param other what else the root holds, by its name
 * @param saving nothing for a root that cannot be packed
 */
public record DiskUsage(
        Footprint total,
        List<Row> clients,
        List<Row> projects,
        List<Row> conversations,
        List<Row> versions,
        Map<String, Long> other,
        Optional<Saving> saving) {

    /**
     * One line of a list.
     *
     * @param fields what scripts get beside the sizes
     */
    public record Row(String label, JsonObject fields, Footprint footprint) {
        public JsonObject toJson() {
            return footprint.addTo(new JsonObject().putAll(fields));
        }
    }

    /** Takes the age from which files would be packed. */
    public static DiskUsage of(Index index, Duration age) throws DiskException {
        Root root = index.root();
        ArchiveReader archive = ArchiveReader.withoutDestination(root);
        Sums sums = new Sums();
        Optional<Saving> saving = Optional.empty();
        for (String machine : archive.machines()) {
            Manifest manifest = archive.manifest(machine);
            StoredFiles files = new StoredFiles(root.subtree(machine), !archive.isOwn(machine));
            manifest.files().forEach(file -> sums.add(machine, manifest, file, files));
            if (archive.isOwn(machine) && !Packing.isShared(root)) {
                saving = Optional.of(Saving.of(index.host(), root, manifest, files, age));
            }
        }
        Grouping grouping = new Grouping(
                new ArchivedFiles(archive, archive.machines(), Optional.empty()), file -> true, ArchivedFile::origin);
        index.read(ready -> sums.addConversations(index.host(), grouping, ready));
        return new DiskUsage(
                sums.total(),
                sums.clients(),
                sums.projects(),
                sums.conversations(),
                sums.versions(),
                otherIn(root),
                saving);
    }

    private static Map<String, Long> otherIn(Root root) throws DiskException {
        Map<String, Long> other = new LinkedHashMap<>();
        other.put("index", root.isCopy() ? 0 : sizeBelow(IndexFolder.in(root).path()));
        other.put("records", Footprint.sizeOf(root.database()));
        other.put("aside", 0L);
        for (Subtree subtree : root.subtrees()) {
            other.merge("records", sizeBelow(subtree.ledger()), Long::sum);
            other.merge("aside", sizeBelow(subtree.aside()), Long::sum);
        }
        return other;
    }

    private static long sizeBelow(Path folder) throws DiskException {
        return Disk.listDeep(folder).stream().mapToLong(Footprint::sizeOf).sum();
    }
}
