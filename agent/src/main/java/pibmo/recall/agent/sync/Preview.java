package pibmo.recall.agent.sync;

import java.time.Instant;
import java.util.List;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.SourceFile;

/** Works out what a run would do with each changed file, and writes nothing. */
record Preview(Subtree subtree, Catalog catalog, Chunks chunks, RunTally tally, boolean ignoreBudget, Instant now) {
    void consider(SourceFile file) {
        try {
            if (file.stat().isLink()) {
                link(file);
            } else if (file.isExtracted()) {
                // Only reading its rows would tell which are new.
                tally.count(Count.APPENDED, FileId.of(file), 0);
            } else {
                regular(file);
            }
        } catch (ChangedWhileRead e) {
            tally.count(Count.DEFERRED, FileId.of(file), 0);
        } catch (DiskException e) {
            if (!e.isAbsence()) {
                tally.fail(file.location(), e);
            }
        }
    }

    void gone(FileId file) {
        catalog.lastChange(file).ifPresent(last -> tally.count(Count.VANISHED, file, 0));
    }

    private void link(SourceFile link) throws DiskException {
        State state = new State.Link(Disk.readLink(link.location()));
        if (catalog.lastChange(FileId.of(link))
                .filter(last -> last.stillHolds(state))
                .isEmpty()) {
            tally.count(Count.LINKED, FileId.of(link), 0);
        }
    }

    private void regular(SourceFile file) throws DiskException, ChangedWhileRead {
        FileId id = FileId.of(file);
        List<Version> versions = catalog.versions(id);
        try (OpenFile source = OpenFile.read(file.location())) {
            if (versions.isEmpty()) {
                tally.count(Count.COPIED, id, file.size());
                return;
            }
            // Only a snapshot would tell whether a database really changed, and taking one means writing.
            Decision decision = versions.get(0).snapshot()
                    ? new Decision.Fork()
                    : Comparison.of(source, file.stat().size(), versions, subtree, chunks)
                            .decision();
            if (decision instanceof Decision.Unchanged) {
                tally.count(Count.UNCHANGED, id, 0);
            } else if (decision instanceof Decision.Skip) {
                tally.count(Count.SKIPPED, id, 0);
            } else if (decision instanceof Decision.Append append) {
                tally.count(
                        Count.APPENDED,
                        id,
                        file.stat().size() - append.version().length());
            } else if (ignoreBudget
                    || RewriteBudget.delay(
                                    file.isTextTranscript(),
                                    file.size(),
                                    versions.get(0).created(),
                                    now)
                            .isEmpty()) {
                tally.count(Count.FORKED, id, file.size());
            } else {
                tally.count(Count.DEFERRED, id, 0);
            }
        }
    }
}
