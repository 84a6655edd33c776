package pibmo.recall.agent.sync;

import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.catalog.Refill;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FsyncPool;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.Imports;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.store.DiskSpaceGuard;
import pibmo.recall.agent.store.Staging;
import pibmo.recall.host.Failure;

/**
 * Does the work of every run under the lock: mends what the last run left, keeps what hooks hold, then keeps the
 * sources.
 */
final class SyncPass {
    private final KnownSources known;
    private final Archive archive;
    private final Chunks chunks;
    private final ProgressMeter meter;
    private final boolean rescan;
    private final long taken;

    SyncPass(KnownSources known, Archive archive, ProgressMeter meter, boolean rescan) throws DiskException {
        this.known = known;
        this.archive = archive;
        this.meter = meter;
        this.chunks = new Chunks(meter::reached);
        this.rescan = rescan;
        this.taken = lastNumberTaken(archive);
    }

    long lastSequence() {
        return Math.max(taken, archive.catalog().lastSequence());
    }

    /** What a run does once the archive is mended. It is given the files that hooks held. */
    @FunctionalInterface
    interface Work {
        void run(Batch batch, Recovery recovery, Forgotten forgotten, List<FileId> held) throws DiskException;
    }

    /** Finds the files to keep. It is given those that hooks held. */
    @FunctionalInterface
    interface Scan {
        ChangeScanner run(List<FileId> held, Forgotten forgotten) throws DiskException;
    }

    /** Keeps the sources. */
    void run(Config config, Scan scanner) {
        perform(
                config,
                (batch, recovery, forgotten, held) -> keep(
                        scanner.run(held, forgotten),
                        batch,
                        new FileArchiver(
                                archive,
                                batch,
                                chunks,
                                new VersionWriter(archive, batch, chunks, recovery, rescan),
                                new DatabaseExtractor(archive, batch, recovery, forgotten, rescan))));
    }

    /** What stops the pass goes into the tally. */
    void perform(Config config, Work work) {
        try {
            List<Source> everySource = everySource(config);
            Batch batch = new Batch(archive, taken);
            Recovery recovery = new Recovery(archive, batch, everySource);
            recover(recovery);
            Forgotten forgotten = ChangeScanner.forgottenIn(archive.root(), archive.tally());
            work.run(batch, recovery, forgotten, keepHeld(everySource, batch, recovery, forgotten));
            archive.staging().finish();
        } catch (DiskException e) {
            archive.tally().stop(e.path(), e.advice());
        } catch (Failure e) {
            archive.tally().stop(archive.root().folder(), e.getMessage());
        }
    }

    /** Recovery needs those of imports too, to record their files again where the ledger has lost lines. */
    private List<Source> everySource(Config config) {
        List<Source> all =
                new ArrayList<>(Imports.sourcesIn(archive.subtree().folder().resolve(Subtree.RAW)));
        config.sources().forEach(source -> all.add(source.resolve(known)));
        all.add(Journal.sourceIn(archive.root().folder()));
        return all;
    }

    /** Frees the room that an interrupted packing took. */
    private void clearPackStaging() {
        Staging left = new Staging(archive.root().packStaging());
        if (left.wasLeftBehind()) {
            try (Lock lock = Lock.acquire(archive.root().packLock(), Duration.ZERO, () -> {})) {
                left.finish();
            } catch (DiskException | Failure inUse) {
                // The packing that is at work clears it, or the next one.
            }
        }
    }

    private void recover(Recovery recovery) throws DiskException {
        clearPackStaging();
        if (archive.staging().wasLeftBehind()) {
            // Frees the room that the interrupted run took.
            archive.staging().begin();
        }
        if (archive.staging().wasLeftBehind() || archive.catalog().refill().isPresent() || rescan) {
            archive.ledger().settle();
            recovery.sweep();
        }
    }

    /** A held file is let go only once the ledger has it. */
    private List<FileId> keepHeld(List<Source> sources, Batch batch, Recovery recovery, Forgotten forgotten) {
        VersionWriter writer = new VersionWriter(archive, batch, chunks, recovery, true);
        HookSpool spool = new HookSpool(archive.root());
        List<FileId> files = new ArrayList<>(spool.takeDatabases());
        for (HookSpool.Held held : spool.list(sources, archive.tally()::warn)) {
            long unsettled = archive.tally().unsettled();
            files.add(FileId.of(held.file()));
            try {
                if (!forgotten.stopsSyncing(FileId.of(held.file()), archive.subtree())) {
                    archive.ledger().prepare(archive.clock().instant());
                    writer.keep(VersionWriter.Input.held(held));
                    batch.commit();
                }
                if (archive.tally().unsettled() == unsettled) {
                    spool.release(held);
                }
            } catch (DiskException e) {
                archive.tally().fail(held.file().location(), e);
            } catch (ChangedWhileRead e) {
                // It is a link to a file that its client still writes. The next run tries again.
            }
        }
        return files;
    }

    private void keep(ChangeScanner scan, Batch batch, FileArchiver archiver) throws DiskException {
        if (!scan.changed().isEmpty()) {
            archive.ledger().prepare(archive.clock().instant());
        }
        archive.fsyncs().expect(scan.changed().size());
        // Folder by folder is quickest, but where not all may fit, the order decides what is kept.
        boolean allFits = archive.staging()
                .space()
                .isFor(scan.bytesToRead() + scan.changed().size() * DiskSpaceGuard.OVERHEAD);
        boolean copiesAhead = allFits && scan.unknown().size() >= FsyncPool.MANY_FILES;
        try (CopyAhead ahead = new CopyAhead(archive, copiesAhead ? scan.unknown() : List.of())) {
            for (SourceFile file : allFits ? scan.changed() : inOrderOfNeed(scan)) {
                meter.nextFile(file.size());
                Optional<CopyAhead.Copy> copy = ahead.take(file);
                copy.ifPresent(done -> meter.reached(file.size()));
                archiver.keep(file, copy);
                batch.commitIfFull();
            }
        }
        for (ChangeScanner.Gone gone : scan.gone()) {
            if (gone.last().standing().isWaiting()) {
                archive.tally()
                        .warn(
                                gone.file()
                                        + " vanished while its last state was still waiting to be kept. Only earlier ones are in the archive.");
            }
            archiver.gone(gone.source(), gone.file());
            batch.commitIfFull();
        }
        batch.commit();
    }

    /** Transcripts first, and of those what adds least. */
    private List<SourceFile> inOrderOfNeed(ChangeScanner scan) {
        record Need(SourceFile file, long bytes) {}
        return scan.changed().stream()
                .map(file -> new Need(
                        file,
                        file.size()
                                - archive.catalog().versions(FileId.of(file)).stream()
                                        .mapToLong(Version::length)
                                        .filter(length -> length <= file.size())
                                        .max()
                                        .orElse(0)))
                .sorted(Comparator.comparing((Need need) -> need.file().rule().ruleClass() != RuleClass.TRANSCRIPT)
                        .thenComparingLong(Need::bytes))
                .map(Need::file)
                .toList();
    }

    /** The numbers of lines that the ledger has lost stay taken, since a copy of it may still have them. */
    private static long lastNumberTaken(Archive archive) throws DiskException {
        long last = archive.catalog().lastSequence();
        long highest =
                Heartbeat.read(archive.subtree()).map(Heartbeat::sequence).orElse(0L);
        Refill refill = archive.catalog().refill().orElse(null);
        if (refill == null) {
            return Math.max(last, highest);
        }
        // With another name written into the settings, the database spoke of the subtree beside this one.
        boolean renamed = Files.notExists(archive.subtree().folder())
                && !archive.root().subtrees().isEmpty();
        highest = Math.max(
                Math.max(highest, renamed ? 0 : refill.formerSequence()),
                Destinations.reachOf(archive.root(), archive.subtree().name()));
        if (highest > last) {
            archive.tally()
                    .warn(
                            archive.subtree().ledger() + " has lost its last " + Formats.count(highest - last, "line")
                                    + ". \"recall verify --repair\" brings them and their files back, if another root has them.");
        }
        return Math.max(last, highest);
    }
}
