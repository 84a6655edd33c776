package pibmo.recall.agent.sync;

import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Observation;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.agent.source.LiveDatabase;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;

/**
 * Brings the extracts of one database up to date, from one consistent read.
 *
 * <p>It compares in full the conversations whose {@link LiveDatabase.Summary} has changed. A row can also change and keep
 * its size and stamp, so each run compares some of the others too: all of a small database, and of a large one a share that
 * is picked at random.
 */
record DatabaseExtractor(Archive archive, Batch batch, Recovery recovery, Forgotten forgotten, boolean rescan) {
    /** The bytes of rows that a run compares although they seem unchanged. */
    private static final long RECHECKED = 8L * 1024 * 1024;

    void keep(Reading fresh) throws DiskException, ChangedWhileRead {
        Reading reading = fresh.file().journals().isEmpty() ? fresh.onceStampsTell() : fresh;
        SourceFile file = reading.file();
        if (file.journals().stream()
                .anyMatch(one ->
                        one.path().text().endsWith("-journal") && one.stat().size() > 0)) {
            // The file itself is in the middle of a change.
            throw new ChangedWhileRead();
        }
        long unsettled = archive.tally().unsettled();
        try (LiveDatabase live = LiveDatabase.open(
                file.location(), file.source().layout().extraction().orElseThrow())) {
            extract(reading, live);
        } catch (SQLException e) {
            if (!reading.wasSteady() && file.journals().isEmpty()) {
                throw new ChangedWhileRead();
            }
            archive.tally().fail(file.location(), adviceOn(file, e));
        } finally {
            // Also before another attempt, which must find these lines recorded.
            batch.commit();
        }
        batch.observe(
                FileId.of(file),
                archive.tally().unsettled() == unsettled
                        ? new Observation(reading.fingerprint(), Observation.Standing.KEPT)
                        : new Observation("", Observation.Standing.FAILED));
    }

    private void extract(Reading reading, LiveDatabase live) throws SQLException, ChangedWhileRead {
        SourceFile database = reading.file();
        Source source = database.source();
        SortedMap<String, LiveDatabase.Summary> summaries = live.summaries();
        requireConsistent(reading, live);
        Map<RelativePath, Observation> unseen = archive.catalog().observations(source.name());
        unseen.keySet().removeIf(path -> !Extraction.databaseOf(path).equals(Optional.of(database.path())));
        boolean all = rescan
                || Files.notExists(
                        archive.subtree().folder().resolve(Subtree.RAW).resolve(source.name()));
        double share = RECHECKED
                / (1.0
                        + summaries.values().stream()
                                .mapToLong(LiveDatabase.Summary::bytes)
                                .sum());
        for (Map.Entry<String, LiveDatabase.Summary> one : summaries.entrySet()) {
            RelativePath path = Extraction.pathOf(database.path(), one.getKey());
            SourceFile extract = new SourceFile(source, path, database.rule(), database.stat(), List.of());
            Observation last = unseen.remove(path);
            String signature = one.getValue().signature();
            if (forgotten.stopsSyncing(FileId.of(extract), archive.subtree())) {
                archive.tally().exclude(FileId.of(extract), false, new Rule(RuleClass.FORGOTTEN, path.text()));
            } else if (all
                    || last == null
                    || !last.fingerprint().equals(signature)
                    || ThreadLocalRandom.current().nextDouble() < share) {
                keepOne(reading, live, one.getKey(), extract, signature);
                batch.commitIfFull();
            } else {
                archive.tally().countQuietly(Count.UNCHANGED);
            }
        }
        new TreeSet<>(unseen.keySet())
                .forEach(path -> FileArchiver.gone(archive, batch, source, new FileId(source.name(), path)));
        if (!live.unknownTables().isEmpty()) {
            archive.tally()
                    .warn(NameBytes.textOf(database.location())
                            + " has tables that this Recall does not know, and leaves out: "
                            + String.join(", ", live.unknownTables())
                            + ". If they hold conversations, upgrade Recall.");
        }
    }

    private void keepOne(Reading reading, LiveDatabase live, String conversation, SourceFile extract, String signature)
            throws SQLException, ChangedWhileRead {
        try (ExtractWriter writer = new ExtractWriter(archive, batch, recovery, extract)) {
            live.read(conversation, (table, key, columns) -> writer.add(table, key, new RowJson(columns)));
            writer.deleteOthers();
            requireConsistent(reading, live);
            writer.finish(signature);
        } catch (DiskException e) {
            archive.tally().fail(extract.location(), e);
            batch.observe(FileId.of(extract), new Observation("", Observation.Standing.FAILED));
        }
    }

    private static void requireConsistent(Reading reading, LiveDatabase live) throws ChangedWhileRead {
        if (!live.isLocked() && !reading.wasSteady()) {
            throw new ChangedWhileRead();
        }
    }

    private static String adviceOn(SourceFile database, SQLException error) {
        return "cannot take the conversations out of " + NameBytes.textOf(database.location()) + ": "
                + error.getMessage() + ". "
                + (Sqlite.isOutsideTrouble(error)
                        ? "Check that disk and your access to the file, and run the command again"
                        : "If its client still opens it, the client has changed its tables: upgrade Recall. If it holds no conversations, exclude it")
                + "; nothing archived was lost.";
    }
}
