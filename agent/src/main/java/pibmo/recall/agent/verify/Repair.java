package pibmo.recall.agent.verify;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.SyncGroup;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.LedgerFile;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.Copier;
import pibmo.recall.agent.store.DiskListing;
import pibmo.recall.agent.store.FilePlacer;
import pibmo.recall.agent.store.LedgerMerge;
import pibmo.recall.agent.store.Staging;
import pibmo.recall.agent.stored.FileCopy;
import pibmo.recall.host.Host;

/** Puts recorded bytes back into one subtree. What lay in their place goes to {@code aside/}. */
final class Repair implements AutoCloseable {
    private final Subtree subtree;
    private final Clock clock;
    private final Staging staging;

    private final SyncGroup group;
    private final FilePlacer placer;

    Repair(Audit audit, Staging staging, Host host) {
        this.subtree = audit.subtree();
        this.clock = host.clock();
        this.group = new SyncGroup(host);
        this.staging = staging;

        this.placer =
                new FilePlacer(subtree, audit.isCopy(), new Copier(staging, new Chunks(offset -> {})), group, clock);
        if (staging.wasLeftBehind()) {
            // It is the sign by which the next sync knows that it must recover.
            staging.leaveForNextRun();
        }
    }

    /** Merging a month with itself leaves out its damaged lines, and keeps the whole of it aside. */
    void ledger(List<LedgerFile> months, Predicate<Entry> wanted) throws DiskException {
        Disk.createFoldersDurably(subtree.folder());
        for (LedgerFile month : months) {
            new LedgerMerge(subtree, staging, clock).bring(month, wanted);
        }
    }

    /** Returns where the damaged bytes went, if there were any. */
    Optional<Path> file(Manifest.Item item, Optional<DiskListing.Found> damaged, FileCopy goodCopy)
            throws DiskException, ChangedWhileRead {
        try (FileBytes from = goodCopy.open()) {
            FilePlacer.Filed filed = placer.put(from, item, damaged.map(DiskListing.Found::place));
            Disk.syncFoldersAbove(List.of(subtree.locate(filed.place())), subtree.folder());
            group.flush();
            return filed.displaced();
        }
    }

    @Override
    public void close() throws DiskException {
        staging.finish();
    }
}
