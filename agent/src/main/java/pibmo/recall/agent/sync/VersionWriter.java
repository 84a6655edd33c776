package pibmo.recall.agent.sync;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Observation;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.agent.ledger.Action;
import pibmo.recall.agent.ledger.Change;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.store.Copier;

/**
 * Carries out the {@link Decision} about one file's content.
 *
 * <p>Unless the stamps prove that the source held still, every byte that is kept was read twice with the same result.
 * So it is a state that the file really had, however fast the file grows.
 */
final class VersionWriter {
    /** The bytes to keep for a source file, which lie at {@code path}: in the file itself, or in its snapshot. */
    record Input(Reading reading, Path path, boolean snapshot, String fingerprint) {
        static Input plain(Reading reading) {
            return new Input(reading, reading.file().location(), false, reading.fingerprint());
        }

        /** With no fingerprint, so that the source is read again afterwards. */
        static Input held(HookSpool.Held held) {
            return new Input(new Reading(held.file(), Instant.EPOCH), held.bytes(), false, "");
        }

        SourceFile file() {
            return reading.file();
        }

        /** Whether the bytes are a state that the source may have left since. */
        boolean isPast() {
            return !snapshot && !path.equals(file().location());
        }

        FileId id() {
            return FileId.of(file());
        }
    }

    private static final long LARGE = 16L * 1024 * 1024;

    private final Archive archive;
    private final Batch batch;
    private final Chunks chunks;
    private final Copier copier;
    private final Recovery recovery;
    private final boolean ignoreBudget;

    VersionWriter(Archive archive, Batch batch, Chunks chunks, Recovery recovery, boolean ignoreBudget) {
        this.archive = archive;
        this.batch = batch;
        this.chunks = chunks;
        this.copier = archive.copier(chunks);
        this.recovery = recovery;
        this.ignoreBudget = ignoreBudget;
    }

    void keep(Input input) throws DiskException, ChangedWhileRead {
        try (OpenFile source = OpenFile.read(input.path())) {
            long length = source.size();
            List<Version> versions = recovery.settledVersions(input.id());
            if (versions.isEmpty()) {
                copy(input, source, length);
                return;
            }
            Predicate<Version> comparedMeanwhile = compareMeanwhile(versions.get(0), source, length);
            Comparison comparison = Comparison.of(source, length, versions, archive.subtree(), chunks);
            comparison
                    .unreadable()
                    .forEach(
                            cause -> archive.tally()
                                    .warn(
                                            cause
                                                    + ", and its source no longer has the bytes to repair it. Put it back from a backup."));
            Decision decision = comparison.decision();
            if (decision instanceof Decision.Unchanged unchanged) {
                confirm(input, source, unchanged.version());
            } else if (decision instanceof Decision.Skip skip) {
                held(input, Action.REGRESSED, skip.version(), comparison.content());
            } else if (decision instanceof Decision.Append append) {
                append(input, source, append.version(), comparison, comparedMeanwhile.test(append.version()));
            } else {
                fork(input, source, versions, comparison.content());
            }
        }
    }

    /** Tells whether the copy could be used, which is only as a file's first version. */
    boolean keep(CopyAhead.Copy copy) throws DiskException {
        Input input = Input.plain(copy.reading());
        if (!recovery.settledVersions(input.id()).isEmpty()) {
            archive.staging().discard(copy.staged().path());
            return false;
        }
        add(
                input,
                new Write.Create(copy.staged().path(), List.of()),
                copy.staged().content());
        return true;
    }

    /** Defers a database whose snapshot would only be thrown away, and tells whether it did. */
    boolean defersSnapshot(Reading reading) throws DiskException {
        SourceFile database = reading.file();
        Version newest = archive.catalog().versions(FileId.of(database)).stream()
                .findFirst()
                .filter(Version::snapshot)
                .orElse(null);
        if (newest == null) {
            return false;
        }
        // A WAL may hold much of the database, or the same few pages over and over.
        long length = Math.max(database.stat().size(), Math.min(database.size(), newest.length()));
        Optional<Instant> due = delay(database, length, newest);
        if (due.isEmpty() || !Snapshot.wouldDiffer(database, newest, archive, chunks)) {
            return false;
        }
        defer(FileId.of(database), reading.fingerprint(), due.get());
        return true;
    }

    /** With nothing to compare with, one pass both hashes and copies. */
    private void copy(Input input, OpenFile source, long length) throws DiskException, ChangedWhileRead {
        Copier.Staged staged = copier.stage(source, length);
        Write write = new Write.Create(staged.path(), List.of());
        Content content = staged.content();
        try {
            if (!input.snapshot() && !input.reading().wasSteady() && !chunks.startsWith(source, content)) {
                throw new ChangedWhileRead();
            }
        } catch (DiskException | ChangedWhileRead e) {
            batch.undo(write);
            throw e;
        }
        add(input, write, content);
    }

    private void confirm(Input input, OpenFile source, Version version) throws DiskException, ChangedWhileRead {
        if (isSound(version, source)) {
            held(input, Action.RETURNED, version, version.content());
        } else {
            add(input, new Write.Mend(copier.stage(source, version.content()), version), version.content());
        }
    }

    /** The archive has this content already. The ledger hears of it if the source held something else before. */
    private void held(Input input, Action action, Version version, Content content) {
        if (input.isPast()) {
            return;
        }
        State state = new State.Stored(version.stored(), content, input.snapshot());
        if (archive.catalog()
                .lastChange(input.id())
                .filter(last -> last.stillHolds(state))
                .isEmpty()) {
            batch.note(
                    input.file().source(),
                    input.id(),
                    Change.of(action, state, input.file().stat()));
        }
        boolean skipped = action == Action.REGRESSED;
        batch.observe(
                input.id(),
                new Observation(
                        input.fingerprint(), skipped ? Observation.Standing.SKIPPED : Observation.Standing.KEPT));
        archive.tally().count(skipped ? Count.SKIPPED : Count.UNCHANGED, input.id(), 0);
    }

    private void append(Input input, OpenFile source, Version version, Comparison comparison, boolean knownSound)
            throws DiskException, ChangedWhileRead {
        Content content = comparison.content();
        if (!comparison.prefixHash().content().equals(version.content())) {
            throw new IllegalStateException("an append would not start at the end of " + version.stored());
        }
        if (!knownSound && !isSound(version, source)) {
            add(input, new Write.Mend(copier.stage(source, content), version), content);
            return;
        }
        archive.unpacker().unpack(version.stored(), version.content());
        Write write = new Write.Extend(version);
        try {
            copier.extend(source, archive.subtree().locate(version.stored()), comparison.prefixHash(), content);
        } catch (DiskException | ChangedWhileRead e) {
            batch.undo(write);
            throw e;
        }
        add(input, write, content);
    }

    private void fork(Input input, OpenFile source, List<Version> versions, Content content)
            throws DiskException, ChangedWhileRead {
        Optional<Instant> due = delay(input.file(), content.length(), versions.get(0));
        if (due.isPresent()) {
            defer(input.id(), input.fingerprint(), due.get());
        } else {
            add(input, new Write.Create(copier.stage(source, content), versions), content);
        }
    }

    private Optional<Instant> delay(SourceFile file, long length, Version newest) {
        return RewriteBudget.delay(
                        file.isTextTranscript(),
                        length,
                        newest.created(),
                        archive.clock().instant())
                .filter(due -> !ignoreBudget);
    }

    private void defer(FileId file, String fingerprint, Instant due) {
        batch.observe(file, new Observation(fingerprint, Observation.Standing.DEFERRED, due));
        archive.tally().count(Count.DEFERRED, file, 0);
    }

    /** A large version that has probably grown is compared with its source on another processor, while this one hashes. */
    private Predicate<Version> compareMeanwhile(Version newest, OpenFile source, long sourceLength) {
        if (newest.length() < LARGE || newest.length() >= sourceLength) {
            return version -> false;
        }
        CompletableFuture<Boolean> agrees = CompletableFuture.supplyAsync(
                () -> {
                    try (FileBytes stored = archive.files().open(newest.stored())) {
                        return stored.size() == newest.length()
                                && new Chunks(offset -> {}).agree(source, stored, newest.length());
                    } catch (DiskException e) {
                        // The usual check meets the same trouble.
                        return false;
                    }
                },
                Workers::start);
        return version -> version.stored().equals(newest.stored()) && agrees.join();
    }

    /** Whether the stored file is exactly the version, given a source that was just found to start with it. */
    private boolean isSound(Version version, OpenFile source) throws DiskException, ChangedWhileRead {
        try (FileBytes stored = archive.files().open(version.stored())) {
            if (stored.size() != version.length()) {
                return false;
            }
            if (chunks.agree(source, stored, version.length())) {
                return true;
            }
            if (chunks.startsWith(stored, version.content())) {
                throw new ChangedWhileRead();
            }
            return false;
        } catch (DiskException e) {
            if (e.path().equals(source.path())) {
                throw e;
            }
            return false;
        }
    }

    private void add(Input input, Write write, Content content) {
        batch.add(new Batch.Pending(input.file(), write, content, input.snapshot(), input.fingerprint()));
    }
}
