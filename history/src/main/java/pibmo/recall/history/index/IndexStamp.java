package pibmo.recall.history.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.root.Release;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.history.store.IndexFolder;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Tells, without opening the index, that a run of indexing would find nothing to do. It remembers what the last whole run
 * started from and what it left.
 */
public final class IndexStamp {
    /** Indexing also checks the index's checksums, which finds damage that no file's times show. */
    private static final Duration LIFETIME = Duration.ofDays(1);

    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final IndexFolder folder;
    private final Instant now;
    private final Optional<String> inputs;

    /** Looks at the ledgers now, so it must come before the indexing. */
    public IndexStamp(Host host, Root root) {
        folder = IndexFolder.in(root);
        now = host.clock().instant();
        inputs = Deadline.within(PATIENCE, () -> inputsOf(root)).flatMap(found -> found);
    }

    public boolean isCurrent() {
        try {
            JsonObject last = Json.parse(Disk.readSmall(file()).orElse(new byte[0]));
            return inputs.isPresent()
                    && Duration.between(last.time("time"), now).abs().compareTo(LIFETIME) < 0
                    && last.text("digest").equals(digest(inputs.get()));
        } catch (DiskException | JsonException absentOrDamaged) {
            return false;
        }
    }

    /** For a run that has read everything. */
    public void renew() {
        try {
            if (inputs.isPresent()) {
                Disk.writeAtomically(
                        file(), Json.line(new JsonObject().put("time", now).put("digest", digest(inputs.get()))));
            }
        } catch (DiskException e) {
            // The next run indexes again, which only takes longer.
        }
    }

    private static Optional<String> inputsOf(Root root) {
        try {
            ArchiveReader archive = new ArchiveReader(root, warning -> {});
            StringBuilder text = new StringBuilder(Release.build())
                    .append(archive.isComplete())
                    .append(archive.forgottenDigest());
            for (Subtree subtree : archive.subtrees()) {
                text.append(subtree.folder()).append(new Ledger(subtree).fingerprint());
            }
            return Optional.of(text.toString());
        } catch (DiskException | Failure e) {
            // The indexing meets the same trouble, and reports it.
            return Optional.empty();
        }
    }

    private String digest(String start) throws DiskException {
        StringBuilder text = new StringBuilder(start);
        for (Path entry : Disk.listDeep(folder.path())) {
            if (!entry.equals(file())) {
                text.append(entry.getFileName()).append(FileStat.of(entry).text());
            }
        }
        return RunningHash.of(text.toString().getBytes(UTF_8)).sha256();
    }

    private Path file() {
        return folder.path().resolve("stamp.json");
    }
}
