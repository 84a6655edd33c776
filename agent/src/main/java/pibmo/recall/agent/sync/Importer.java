package pibmo.recall.agent.sync;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.imports.AttachmentPaths;
import pibmo.recall.agent.imports.BadExport;
import pibmo.recall.agent.imports.ConversationReader;
import pibmo.recall.agent.imports.Export;
import pibmo.recall.agent.imports.ExportFile;
import pibmo.recall.agent.imports.ExportFormat;
import pibmo.recall.agent.imports.ExportedConversation;
import pibmo.recall.agent.imports.StoredRows;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.Imports;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.stored.StoredFiles;

/** Decides what the archive lacks of an export, and counts it. What goes wrong with one conversation affects it alone. */
final class Importer {
    /** After that many in one file, more messages would say nothing new. */
    private static final int MOST_FAILURES = 20;

    private static final int PRIVATE_FILE = 0x8000 | 0600;

    /** Where a run meets a conversation twice, the first of these that applied counts. */
    private enum Fate {
        NEW,
        GROWN,
        UNCHANGED,
        FORGOTTEN
    }

    /** The archive as it is. A dry run has no writer. */
    record Target(Subtree subtree, Catalog catalog, Forgotten forgotten, Optional<ImportWriter> writer) {}

    private final Export export;
    private final Target target;
    private final RunTally tally;
    private final Listener listener;
    private final Chunks chunks = new Chunks(offset -> {});
    private final Map<String, AttachmentPaths> attachments = new HashMap<>();
    private final Map<FileId, Fate> fates = new HashMap<>();
    private final Set<FileId> newAttachments = new HashSet<>();
    private long bytesRead;
    private boolean diskFailed;

    Importer(Export export, Target target, RunTally tally, Listener listener) {
        this.export = export;
        this.target = target;
        this.tally = tally;
        this.listener = listener;
    }

    /** The conversations come first, since they say whose each attachment is. */
    ImportReport.Counts run() {
        List<ExportFile> lists = export.conversations();
        List<ExportFile> files = export.attachments();
        listener.planned(sizeOf(lists) + sizeOf(files));
        for (ExportFile file : lists) {
            read(file, () -> takeConversations(file));
        }
        for (ExportFile file : files) {
            read(file, () -> takeAttachment(file));
        }
        return new ImportReport.Counts(
                count(Fate.NEW),
                count(Fate.GROWN),
                count(Fate.UNCHANGED),
                count(Fate.FORGOTTEN),
                newAttachments.size());
    }

    private interface Step {
        void run() throws IOException;
    }

    private void read(ExportFile file, Step step) {
        try {
            if (!diskFailed) {
                step.run();
            }
        } catch (IOException e) {
            fail(file, file.place(), e);
        }
        bytesRead += file.size();
        listener.reached(bytesRead);
    }

    private void takeConversations(ExportFile file) throws IOException {
        long unknown = 0;
        int failures = 0;
        try (ConversationReader reader = export.read(file)) {
            for (long number = 1; !diskFailed && failures < MOST_FAILURES && reader.advance(); number++) {
                try {
                    Optional<ExportedConversation> found = reader.conversation();
                    if (found.isPresent()) {
                        take(file, found.get());
                    } else {
                        unknown++;
                    }
                } catch (IOException e) {
                    failures++;
                    fail(file, "conversation " + number + " of " + file.place(), e);
                }
                listener.reached(bytesRead + reader.position());
            }
        } finally {
            if (unknown > 0) {
                tally.fail(
                        file.origin(),
                        "cannot import " + unknown + " of the records in " + file.place()
                                + ": they lack an id or a list of messages that this Recall knows. If the export's layout"
                                + " has changed, keep the export, and upgrade Recall.");
            }
        }
        if (failures == MOST_FAILURES) {
            tally.fail(file.origin(), "the rest of " + file.place() + " is left out, after " + failures + " errors.");
        }
    }

    private void take(ExportFile from, ExportedConversation conversation) throws IOException {
        ExportFormat format = conversation.format();
        SourceFile file = fileOf(from, format, Imports.conversationPath(conversation.id()), RuleClass.TRANSCRIPT);
        Fate fate;
        if (isForgotten(file)) {
            attachmentsOf(format).leaveOut(conversation);
            fate = Fate.FORGOTTEN;
        } else {
            attachmentsOf(format).claim(conversation);
            fate = addRows(file, conversation.rows());
        }
        fates.merge(FileId.of(file), fate, BinaryOperator.minBy(Comparator.<Fate>naturalOrder()));
    }

    private Fate addRows(SourceFile file, List<ExportedConversation.Row> rows) throws IOException {
        List<Version> versions = versionsOf(file);
        List<ExportedConversation.Row> lacking = rows;
        if (!versions.isEmpty()) {
            Version newest = versions.get(0);
            StoredFiles files = StoredFiles.of(target.subtree);
            // Beside a damaged file, all rows are kept anew.
            if (files.holds(newest.stored(), newest.content(), chunks)) {
                lacking = StoredRows.lacking(files.open(newest.stored()), newest.length(), rows);
            }
        }
        if (lacking.isEmpty()) {
            return Fate.UNCHANGED;
        }
        if (target.writer.isPresent()) {
            target.writer.get().addRows(file, lacking);
        }
        return versions.isEmpty() ? Fate.NEW : Fate.GROWN;
    }

    private void takeAttachment(ExportFile from) throws IOException {
        for (ExportFormat format : export.formats()) {
            SourceFile file = attachmentsOf(format)
                    .pathOf(from)
                    .map(path -> fileOf(from, format, path, RuleClass.USER_FILES))
                    .orElse(null);
            if (file != null && !isForgotten(file)) {
                boolean isNew = versionsOf(file).isEmpty();
                if (target.writer.isPresent()) {
                    target.writer.get().addFile(file, from.bytes());
                }
                if (isNew) {
                    newAttachments.add(FileId.of(file));
                }
            }
        }
    }

    private AttachmentPaths attachmentsOf(ExportFormat format) {
        return attachments.computeIfAbsent(format.client(), client -> {
            AttachmentPaths paths = new AttachmentPaths(
                    format,
                    target.catalog.holdings().stream()
                            .filter(one -> one.file().source().equals(Imports.nameOf(client)))
                            .map(one -> one.file().path())
                            .toList());
            export.nameLists().forEach(paths::readNames);
            return paths;
        });
    }

    private List<Version> versionsOf(SourceFile file) throws DiskException {
        FileId id = FileId.of(file);
        return target.writer.isPresent() ? target.writer.get().settledVersions(id) : target.catalog.versions(id);
    }

    private boolean isForgotten(SourceFile file) {
        return target.forgotten.stopsSyncing(FileId.of(file), target.subtree);
    }

    private void fail(ExportFile file, String part, IOException error) {
        tally.fail(file.origin(), BadExport.describe(part, error));
        // Every further file would fail in the same way.
        diskFailed |= error instanceof DiskException known && known.isFull();
    }

    private long count(Fate fate) {
        return Collections.frequency(fates.values(), fate);
    }

    private static SourceFile fileOf(ExportFile from, ExportFormat format, RelativePath path, RuleClass kind) {
        return new SourceFile(
                Imports.sourceOf(format.client(), from.origin()),
                path,
                new Rule(kind, path.text()),
                new FileStat(from.size(), from.modified(), from.modified(), 0, PRIVATE_FILE),
                List.of());
    }

    private static long sizeOf(List<ExportFile> files) {
        return files.stream().mapToLong(ExportFile::size).sum();
    }
}
