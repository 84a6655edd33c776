package pibmo.recall.history.indexing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.history.store.IndexState;
import pibmo.recall.history.store.IndexedFile;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.Tag;

/**
 * Says what an index has yet to take in.
 *
 * @param ledgerBytes at least 1 if a ledger or a machine is not as it was
 * @param files those within reach that have changed, or whose unsound copies have
 * @param troubled those that have no sound copy, and are left alone until one changes
 */
public record Backlog(long ledgerBytes, boolean parsersChanged, List<IndexedFile> files, List<IndexedFile> troubled) {
    public static Backlog of(Store store, ArchiveReader archive, Consumer<String> warn) {
        IndexState state = store.state();
        long ledgerBytes = archive.isComplete()
                        && !archive.machines().containsAll(state.ledgers().keySet())
                ? 1
                : 0;
        for (String machine : archive.machines()) {
            try {
                ledgerBytes += archive.bytesAfter(machine, state.positionIn(machine));
            } catch (DiskException e) {
                warn.accept(machine + " is left out: " + e.getMessage());
            }
        }
        List<IndexedFile> files = new ArrayList<>();
        List<IndexedFile> troubled = new ArrayList<>();
        for (IndexedFile file : store.files(Tag.PENDING.term())) {
            if (archive.machines().contains(file.machine()) || file.status().state() == IndexedFile.State.DROPPED) {
                files.add(file);
            }
        }
        for (IndexedFile file : store.files(Tag.TROUBLED.term())) {
            if (archive.machines().contains(file.machine())) {
                (file.reading().trouble().equals(FileIndexer.troubleOf(archive, file)) ? troubled : files).add(file);
            }
        }
        return new Backlog(ledgerBytes, !state.parsers().equals(LedgerFollower.parserVersions()), files, troubled);
    }

    public boolean isEmpty() {
        return ledgerBytes == 0 && !parsersChanged && files.isEmpty();
    }

    public long fileBytes() {
        return bytesOf(files);
    }

    public long troubledBytes() {
        return bytesOf(troubled);
    }

    private static long bytesOf(List<IndexedFile> some) {
        long bytes = 0;
        for (IndexedFile file : some) {
            bytes += file.unread();
        }
        return bytes;
    }
}
