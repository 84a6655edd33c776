package pibmo.recall.agent.sync;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Observation;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FsyncPool;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.Action;
import pibmo.recall.agent.ledger.Change;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.store.Copier;
import pibmo.recall.agent.stored.Form;

/**
 * Collects changes, and commits them in the one order that survives a crash at any point: data, sync, rename, sync of
 * the folders, ledger, sync, database. Until the ledger's sync, nothing is claimed.
 */
final class Batch {
    // Large enough to share the syncs, and small enough that an interrupted first run keeps its progress.
    private static final int MOST_CHANGES = 1000;
    private static final long MOST_BYTES = 256L * 1024 * 1024;
    private static final Duration LONGEST = Duration.ofSeconds(3);

    /** A file's new content, and what the source looked like when it was read. */
    record Pending(SourceFile file, Write write, Content content, boolean snapshot, String fingerprint) {
        long bytes() {
            return content.length()
                    - (write instanceof Write.Extend extend ? extend.version().length() : 0);
        }
    }

    private record Written(Pending pending, FsyncPool.Begun sync) {}

    private record Note(Source source, FileId file, Change change) {}

    private record Placed(Pending pending, RelativePath stored, Action action, Count count) {}

    private final Archive archive;
    private final StoredNames names;

    private final List<Written> writes = new ArrayList<>();
    private final List<Note> notes = new ArrayList<>();
    private final Map<FileId, Observation> seen = new HashMap<>();
    private final Set<FileId> forgotten = new HashSet<>();
    private long bytes;
    private long begun = System.nanoTime();
    private long sequence;

    /** Takes the last number that the ledger has had. */
    Batch(Archive archive, long sequence) {
        this.sequence = sequence;
        this.archive = archive;
        this.names = new StoredNames(archive.subtree(), archive.tally());
    }

    void add(Pending pending) {
        Path data = dataOf(pending.write());
        writes.add(new Written(
                pending,
                pending.write() instanceof Write.Extend
                        ? archive.fsyncs().ofFile(data)
                        : archive.fsyncs().ofStaged(data)));
        bytes += pending.bytes();
    }

    /** Adds a ledger line about bytes that are durable already. */
    void note(Source source, FileId file, Change change) {
        notes.add(new Note(source, file, change));
    }

    void observe(FileId file, Observation observation) {
        seen.put(file, observation);
    }

    void forget(FileId file) {
        forgotten.add(file);
    }

    /** Whether the catalog's answers about this file will change at the next commit. */
    boolean hasNoteOn(FileId file) {
        return notes.stream().anyMatch(note -> note.file().equals(file));
    }

    void commitIfFull() {
        if (writes.size() + notes.size() >= MOST_CHANGES
                || bytes >= MOST_BYTES
                || System.nanoTime() - begun > LONGEST.toNanos()) {
            commit();
        }
    }

    /** A failure of one file is counted, and the rest go on. A failure of the ledger ends the run. */
    void commit() {
        try {
            List<Placed> placed = place(syncData());
            archive.fsyncs()
                    .finish(placed.stream()
                            .filter(one -> !(one.pending().write() instanceof Write.Extend))
                            .map(one -> archive.subtree().locate(one.stored()))
                            .toList());
            placed.forEach(this::describe);
            List<Entry> entries = notes.stream().map(this::number).toList();
            archive.ledger().append(entries);
            placed.forEach(one -> archive.tally()
                    .count(
                            one.count(),
                            FileId.of(one.pending().file()),
                            one.pending().bytes()));
            if (!entries.isEmpty() || !seen.isEmpty() || !forgotten.isEmpty()) {
                archive.catalog().update(entries, seen, forgotten);
            }
        } catch (DiskException e) {
            throw e.asFailure();
        }
        List.of(writes, notes, forgotten).forEach(Collection::clear);
        seen.clear();
        bytes = 0;
        begun = System.nanoTime();
        archive.staging().space().recorded();
    }

    /** Takes back bytes that this run wrote and will not record. The source still has them. */
    void undo(Write write) {
        if (write instanceof Write.Extend extend) {
            if (!Copier.takeBack(dataOf(write), extend.version().length())) {
                archive.staging().leaveForNextRun();
            }
        } else {
            archive.staging().discard(dataOf(write));
        }
    }

    private List<Pending> syncData() {
        List<Pending> durable = new ArrayList<>();
        for (Written written : writes) {
            try {
                written.sync().await();
                durable.add(written.pending());
            } catch (DiskException e) {
                fail(written.pending(), e);
            }
        }
        return durable;
    }

    private List<Placed> place(List<Pending> durable) {
        List<Placed> placed = new ArrayList<>();
        for (Pending pending : durable) {
            try {
                placed.add(place(pending));
            } catch (DiskException e) {
                fail(pending, e);
            }
        }
        return placed;
    }

    private Placed place(Pending pending) throws DiskException {
        if (pending.write() instanceof Write.Create create) {
            RelativePath stored =
                    names.place(create.staged(), FileId.of(pending.file()), pending.content(), create.siblings());
            return create.siblings().isEmpty()
                    ? new Placed(pending, stored, Action.COPIED, Count.COPIED)
                    : new Placed(pending, stored, Action.FORKED, Count.FORKED);
        }
        if (pending.write() instanceof Write.Mend mend) {
            reinstate(mend);
            return new Placed(pending, mend.version().stored(), Action.MENDED, Count.MENDED);
        }
        return new Placed(
                pending, ((Write.Extend) pending.write()).version().stored(), Action.APPENDED, Count.APPENDED);
    }

    private void reinstate(Write.Mend mend) throws DiskException {
        RelativePath stored = mend.version().stored();
        Path place = archive.subtree().locate(stored);
        String found = "missing";
        for (Form form : Form.values()) {
            Path damaged = archive.files().locate(stored, form);
            if (Files.exists(damaged, NOFOLLOW_LINKS)) {
                Path saved = archive.aside().take(damaged, form.placeOf(stored), "damaged");
                found = "damaged (its bytes are now in " + NameBytes.textOf(saved) + ")";
            }
        }
        Disk.createFolders(Disk.parentOf(place));
        Disk.rename(mend.staged(), place);
        archive.tally()
                .warn(stored + " was " + found + ", and has been written again from its source. Find out what"
                        + " changed it: a failing disk, or another program.");
    }

    private void describe(Placed placed) {
        Pending pending = placed.pending();
        FileId id = FileId.of(pending.file());
        State state = new State.Stored(placed.stored(), pending.content(), pending.snapshot());
        note(
                pending.file().source(),
                id,
                Change.of(placed.action(), state, pending.file().stat()));
        observe(id, new Observation(pending.fingerprint(), Observation.Standing.KEPT));
    }

    private Entry number(Note note) {
        sequence++;
        Instant now = archive.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        Source source = note.source();
        return new Entry(
                sequence, now, note.file(), source.client(), source.folder().toString(), note.change());
    }

    private void fail(Pending pending, DiskException error) {
        undo(pending.write());
        archive.tally().fail(pending.file().location(), error);
        observe(FileId.of(pending.file()), new Observation("", Observation.Standing.FAILED));
    }

    private Path dataOf(Write write) {
        if (write instanceof Write.Extend extend) {
            return archive.subtree().locate(extend.version().stored());
        }
        return write instanceof Write.Mend mend ? mend.staged() : ((Write.Create) write).staged();
    }
}
