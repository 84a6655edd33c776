package pibmo.recall.agent.sync;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import pibmo.recall.agent.catalog.Refill;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.Syncs;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.report.Words;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.store.Room;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/** The work that every run does under the lock: mend what the last one left, keep what hooks hold, then the sources. */
final class Pass {
    private final Host host;
    private final Archive archive;
    private final Chunks chunks;
    private final Meter meter;
    private final boolean rescan;
    private final long taken;

    Pass(Host host, Archive archive, Meter meter, boolean rescan) throws DiskException {
        this.host = host;
        this.archive = archive;
        this.meter = meter;
        this.chunks = new Chunks(meter::reached);
        this.rescan = rescan;
        this.taken = lastNumberTaken(archive);
    }

    long lastSequence() {
        return Math.max(taken, archive.catalog().lastSequence());
    }

    /** The survey is given the files that hooks held. What stops the pass goes into the tally. */
    void run(Config config, Function<List<FileId>, Survey> surveyor) {
        try {
            List<Source> everySource = config.sources().stream()
                    .map(source -> source.resolve(host))
                    .toList();
            Batch batch = new Batch(archive, taken);
            Recovery recovery = new Recovery(archive, batch, everySource);
            recover(recovery);
            List<FileId> held = keepHeld(everySource, batch, recovery);
            keep(
                    surveyor.apply(held),
                    batch,
                    new Keeper(archive, batch, chunks, new VersionWriter(archive, batch, chunks, recovery, rescan)));
            archive.staging().finish();
        } catch (DiskException e) {
            archive.tally().stop(e.path(), e.advice());
        } catch (Failure e) {
            archive.tally().stop(archive.root().folder(), e.getMessage());
        }
    }

    private void recover(Recovery recovery) throws DiskException {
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
    private List<FileId> keepHeld(List<Source> sources, Batch batch, Recovery recovery) {
        VersionWriter writer = new VersionWriter(archive, batch, chunks, recovery, true);
        Hold hold = new Hold(archive.root());
        List<FileId> files = new ArrayList<>();
        for (Hold.Held held : hold.list(sources, archive.tally()::warn)) {
            long unsettled = archive.tally().unsettled();
            files.add(FileId.of(held.file()));
            try {
                archive.ledger().prepare(host.clock().instant());
                writer.keep(VersionWriter.Input.held(held));
                batch.commit();
                if (archive.tally().unsettled() == unsettled) {
                    hold.release(held);
                }
            } catch (DiskException e) {
                archive.tally().fail(held.file().location(), e);
            } catch (ChangedWhileRead e) {
                // It is a link to a file that its client still writes. The next run tries again.
            }
        }
        return files;
    }

    private void keep(Survey survey, Batch batch, Keeper keeper) throws DiskException {
        if (!survey.changed().isEmpty()) {
            archive.ledger().prepare(host.clock().instant());
        }
        archive.syncs().expect(survey.changed().size());
        // Folder by folder is quickest, but where not all may fit, the order decides what is kept.
        boolean allFits = archive.staging()
                .room()
                .isFor(survey.bytesToRead() + survey.changed().size() * Room.OVERHEAD);
        boolean copiesAhead = allFits && survey.unknown().size() >= Syncs.MANY_FILES;
        try (CopyAhead ahead = new CopyAhead(archive.staging(), copiesAhead ? survey.unknown() : List.of())) {
            for (SourceFile file : allFits ? survey.changed() : inOrderOfNeed(survey)) {
                meter.nextFile(file.size());
                Optional<CopyAhead.Copy> copy = ahead.take(file);
                copy.ifPresent(done -> meter.reached(file.size()));
                keeper.keep(file, copy);
                batch.commitIfFull();
            }
        }
        for (Survey.Gone gone : survey.gone()) {
            if (gone.last().standing().isWaiting()) {
                archive.tally()
                        .warn(
                                gone.file()
                                        + " vanished while its last state was still waiting to be kept. Only earlier ones are in the archive.");
            }
            keeper.gone(gone.source(), gone.file());
            batch.commitIfFull();
        }
        batch.commit();
    }

    /** Transcripts first, and of those what adds least. */
    private List<SourceFile> inOrderOfNeed(Survey survey) {
        record Need(SourceFile file, long bytes) {}
        return survey.changed().stream()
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
        long known = Heartbeat.read(archive.subtree()).map(Heartbeat::sequence).orElse(0L);
        Refill refill = archive.catalog().refill().orElse(null);
        if (refill == null) {
            return Math.max(last, known);
        }
        // With another name written into the settings, the database spoke of the subtree beside this one.
        boolean renamed = Files.notExists(archive.subtree().folder())
                && !archive.root().subtrees().isEmpty();
        known = Math.max(
                Math.max(known, renamed ? 0 : refill.formerSequence()),
                Destinations.reachOf(archive.root(), archive.subtree().name()));
        if (known > last) {
            archive.tally()
                    .warn(
                            archive.subtree().ledger() + " has lost its last " + Words.count(known - last, "line")
                                    + ". \"recall verify --repair\" brings them and their files back, if another root has them.");
        }
        return Math.max(last, known);
    }
}
