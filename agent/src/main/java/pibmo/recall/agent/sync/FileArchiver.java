package pibmo.recall.agent.sync;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Observation;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.ledger.Action;
import pibmo.recall.agent.ledger.Change;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.source.Redaction;
import pibmo.recall.agent.source.Rules;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Links;

/** Takes one changed source file of any kind into the archive. Whatever goes wrong with it affects it alone. */
final class FileArchiver {
    private static final int ATTEMPTS = 3;

    private final Archive archive;
    private final Batch batch;
    private final Chunks chunks;
    private final VersionWriter versions;
    private final DatabaseExtractor extractor;

    FileArchiver(Archive archive, Batch batch, Chunks chunks, VersionWriter versions, DatabaseExtractor extractor) {
        this.archive = archive;
        this.batch = batch;
        this.chunks = chunks;
        this.versions = versions;
        this.extractor = extractor;
    }

    void keep(SourceFile found, Optional<CopyAhead.Copy> copy) {
        FileId id = FileId.of(found);
        String name = NameBytes.textOf(found.location());
        try {
            if (!(copy.isPresent() && versions.keep(copy.get())) && !keepIfItHoldsStill(found)) {
                archive.tally().warn(name + " kept changing while it was read, so it waits for the next run.");
                archive.tally().count(Count.DEFERRED, id, 0);
                batch.observe(id, new Observation("", Observation.Standing.CHANGING));
            }
        } catch (DiskException e) {
            if (e.isAbsence() && e.path().equals(found.location())) {
                archive.tally().warn(name + " vanished before it could be read.");
                gone(found.source(), id);
            } else {
                archive.tally().fail(found.location(), e);
                batch.observe(id, new Observation("", Observation.Standing.FAILED));
            }
        }
    }

    void gone(Source source, FileId file) {
        gone(archive, batch, source, file);
    }

    static void gone(Archive archive, Batch batch, Source source, FileId file) {
        batch.forget(file);
        archive.catalog()
                .lastChange(file)
                .filter(last -> last.action() != Action.VANISHED)
                .ifPresent(last -> {
                    batch.note(source, file, last.vanished());
                    archive.tally().count(Count.VANISHED, file, 0);
                });
    }

    private boolean keepIfItHoldsStill(SourceFile found) throws DiskException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            try {
                attempt(Reading.begin(found));
                return true;
            } catch (ChangedWhileRead e) {
                // Nothing of that attempt remains, so the next starts afresh.
            }
        }
        return false;
    }

    private void attempt(Reading reading) throws DiskException, ChangedWhileRead {
        SourceFile file = reading.file();
        if (file.stat().isLink()) {
            link(reading);
        } else if (!file.stat().isRegular()) {
            throw new ChangedWhileRead();
        } else if (file.isExtracted()) {
            extractor.keep(reading);
        } else if (file.isRedacted()) {
            redacted(reading);
        } else if (file.isDatabase() && file.size() > 0) {
            database(reading);
        } else {
            versions.keep(VersionWriter.Input.plain(reading));
        }
    }

    private void link(Reading reading) throws DiskException {
        SourceFile link = reading.file();
        FileId id = FileId.of(link);
        State state = new State.Link(Disk.readLink(link.location()));
        if (archive.catalog()
                .lastChange(id)
                .filter(last -> last.stillHolds(state))
                .isEmpty()) {
            batch.note(link.source(), id, Change.of(Action.LINKED, state, link.stat()));
            archive.tally().count(Count.LINKED, id, 0);
            // The target may be on a hung mount.
            Deadline.within(Duration.ofSeconds(1), () -> remarkOn(link))
                    .flatMap(remark -> remark)
                    .ifPresent(remark -> archive.tally().warn(NameBytes.textOf(link.location()) + remark));
        }
        batch.observe(id, new Observation(reading.fingerprint(), Observation.Standing.KEPT));
    }

    private static Optional<String> remarkOn(SourceFile link) {
        if (Links.loops(link.location())) {
            return Optional.of(
                    " is a link that leads round in a loop. It is recorded as a link; there is nothing behind it to keep.");
        }
        Path target = Links.resolve(link.location());
        boolean leadsOut = Files.exists(target) && !Links.contains(link.source().folder(), target);
        return Optional.of(
                        " is a link among the transcripts, and what it leads to is not kept. To keep that, add its folder with \"recall config add source\".")
                .filter(remark -> leadsOut
                        && (link.isExtracted()
                                || Rules.isAmongTranscripts(link.source().layout(), link.path())));
    }

    /** It is redacted in memory, so that the password never reaches the archive's disk. */
    private void redacted(Reading reading) throws DiskException, ChangedWhileRead {
        Path location = reading.file().location();
        if (reading.file().size() > Redaction.LARGEST) {
            throw new DiskException("keep", location, new IOException("it is too large to take its passwords out"));
        }
        byte[] content = Disk.readAll(location);
        if (!reading.wasSteady() && !Arrays.equals(content, Disk.readAll(location))) {
            throw new ChangedWhileRead();
        }
        archive.staging().space().take(content.length);
        Path staged = archive.staging().newPath();
        try {
            try (OpenFile out = OpenFile.create(staged)) {
                out.write(ByteBuffer.wrap(Redaction.of(content)), 0);
            }
            versions.keep(new VersionWriter.Input(reading, staged, true, reading.fingerprint()));
        } finally {
            archive.staging().discard(staged);
        }
    }

    private void database(Reading reading) throws DiskException, ChangedWhileRead {
        if (versions.defersSnapshot(reading)) {
            return;
        }
        Snapshot snapshot = Snapshot.take(reading, archive.copier(chunks));
        if (snapshot instanceof Snapshot.Taken taken) {
            try {
                versions.keep(new VersionWriter.Input(reading, taken.staged(), true, reading.fingerprint()));
            } finally {
                archive.staging().discard(taken.staged());
            }
        } else if (snapshot instanceof Snapshot.Unopenable unopenable) {
            rawFiles(reading, unopenable.reason());
        }
    }

    private void rawFiles(Reading reading, String reason) throws DiskException, ChangedWhileRead {
        SourceFile database = reading.file();
        archive.tally()
                .warn(NameBytes.textOf(database.location()) + " does not open as a database (" + reason
                        + "), so it is kept as it is"
                        + (database.journals().isEmpty() ? "." : ", with its journal beside it."));
        String fingerprint = reading.fingerprint();
        long unsettled = archive.tally().unsettled();
        for (SourceFile journal : database.journals()) {
            keep(journal, Optional.empty());
            batch.commit();
        }
        // The database's fingerprint stands for its journals too, so it must not hide one that is still waiting.
        boolean whole = archive.tally().unsettled() == unsettled;
        versions.keep(new VersionWriter.Input(reading, database.location(), false, whole ? fingerprint : ""));
    }
}
