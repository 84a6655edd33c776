package pibmo.recall.agent.sync;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.imports.ExportFile;
import pibmo.recall.agent.imports.ExportedConversation;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.source.SourceFile;

/** Writes an import's rows and attachments through a sync's batch, and so in the same order and with the same recovery. */
final class ImportWriter {
    private final Archive archive;
    private final Batch batch;
    private final Recovery recovery;
    private final VersionWriter versions;
    private final byte[] buffer = new byte[256 * 1024];

    /** The files about which the batch may have lines that the catalog lacks. */
    private final Set<FileId> written = new HashSet<>();

    ImportWriter(Archive archive, Batch batch, Recovery recovery) {
        this.archive = archive;
        this.batch = batch;
        this.recovery = recovery;
        this.versions = new VersionWriter(archive, batch, new Chunks(offset -> {}), recovery, true);
    }

    /** They include what this run has written, since two exports may have the same file. */
    List<Version> settledVersions(FileId file) throws DiskException {
        if (written.contains(file)) {
            batch.commit();
            written.clear();
        }
        return recovery.settledVersions(file);
    }

    /** Marks no row as deleted, so an export that holds less takes nothing away. */
    void addRows(SourceFile file, List<ExportedConversation.Row> rows) throws DiskException {
        try (ExtractWriter writer = new ExtractWriter(archive, batch, recovery, file)) {
            for (ExportedConversation.Row row : rows) {
                writer.add(row.table(), row.key(), out -> {
                    try (InputStream json = row.json().open()) {
                        json.transferTo(out);
                    }
                });
            }
            writer.finish("");
        }
        done(file);
    }

    void addFile(SourceFile file, ExportFile.Opener bytes) throws IOException {
        boolean isNew = settledVersions(FileId.of(file)).isEmpty();
        Path staged = archive.staging().newPath();
        boolean handedOver = false;
        try {
            Content content = stage(bytes, staged);
            if (isNew) {
                batch.add(new Batch.Pending(file, new Write.Create(staged, List.of()), content, false, ""));
                handedOver = true;
            } else {
                versions.keep(new VersionWriter.Input(new Reading(file, Instant.EPOCH), staged, false, ""));
            }
        } catch (ChangedWhileRead e) {
            throw new DiskException("keep", staged, new IOException("another program changed it", e));
        } finally {
            if (!handedOver) {
                archive.staging().discard(staged);
            }
        }
        done(file);
    }

    private Content stage(ExportFile.Opener bytes, Path staged) throws IOException {
        RunningHash hash = new RunningHash();
        try (InputStream in = bytes.open();
                OpenFile out = OpenFile.create(staged)) {
            for (int count; (count = in.readNBytes(buffer, 0, buffer.length)) > 0; ) {
                archive.staging().space().take(count);
                out.write(ByteBuffer.wrap(buffer, 0, count), hash.length());
                hash.add(ByteBuffer.wrap(buffer, 0, count));
            }
        }
        return hash.content();
    }

    private void done(SourceFile file) {
        written.add(FileId.of(file));
        batch.commitIfFull();
    }
}
