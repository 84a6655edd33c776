package pibmo.recall.agent.sync;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.store.Copier;
import pibmo.recall.agent.store.Staging;

/**
 * Copies a SQLite database as one consistent file.
 *
 * <p>Opening a database can write beside it, so SQLite only ever sees a staged copy. The WAL is checkpointed into that
 * copy, which gives the bytes that the client's own checkpoint would. So an unchanged database has an unchanged
 * snapshot.
 */
sealed interface Snapshot {
    /** The offset of the two bytes in a database's header that say whether it uses a WAL. */
    int FORMAT_VERSIONS = 18;

    record Taken(Path staged) implements Snapshot {}

    record Unopenable(String reason) implements Snapshot {}

    static Snapshot take(Reading reading, Copier copier) throws DiskException, ChangedWhileRead {
        SourceFile database = reading.file();
        if (!hasHeader(database.location())) {
            return new Unopenable("it has no SQLite header");
        }
        Staging staging = copier.staging();
        Path staged = staging.newPath();
        boolean taken = false;
        try {
            stage(reading, staged, copier);
            checkpoint(staged);
            taken = true;
            return new Taken(staged);
        } catch (SQLException e) {
            if (Sqlite.isOutsideTrouble(e)) {
                throw new DiskException("snapshot", database.location(), new IOException(e.getMessage(), e));
            }
            return new Unopenable(String.valueOf(e.getMessage()));
        } finally {
            Stream.of("-wal", "-shm", "-journal").forEach(suffix -> staging.discard(beside(staged, suffix)));
            if (!taken) {
                staging.discard(staged);
            }
        }
    }

    /** Whether a snapshot would probably be a new version, as far as that shows without taking one. */
    static boolean wouldDiffer(SourceFile database, Version last, Archive archive, Chunks chunks) throws DiskException {
        if (database.size() != last.length()) {
            return true;
        }
        try (OpenFile live = OpenFile.read(database.location());
                FileBytes stored = archive.files().open(last.stored())) {
            return !chunks.agree(live, stored, FORMAT_VERSIONS + 2, last.length());
        } catch (DiskException e) {
            if (e.path().equals(database.location())) {
                throw e;
            }
            // The snapshot may mend it.
            return false;
        }
    }

    /** The database first: its journal then holds at least every page that the copy may have been given. */
    private static void stage(Reading reading, Path staged, Copier copier) throws DiskException, ChangedWhileRead {
        SourceFile database = reading.file();
        Map<Path, Content> copies = new LinkedHashMap<>();
        Content main = copy(database.location(), staged, copier);
        copies.put(database.location(), main);
        try {
            for (SourceFile journal : database.refreshed().journals()) {
                String suffix =
                        journal.path().text().substring(database.path().text().length());
                copies.put(journal.location(), copy(journal.location(), beside(staged, suffix), copier));
            }
            if (!reading.wasSteady()) {
                // A WAL may grow meanwhile: SQLite reads a prefix of one up to its last whole commit.
                for (Map.Entry<Path, Content> copy : copies.entrySet()) {
                    try (OpenFile again = OpenFile.read(copy.getKey())) {
                        boolean grew = copy.getKey().equals(database.location()) && again.size() != main.length();
                        if (grew || !copier.chunks().startsWith(again, copy.getValue())) {
                            throw new ChangedWhileRead();
                        }
                    }
                }
            }
        } catch (DiskException e) {
            // A journal goes away when the client checkpoints or commits.
            if (e.isAbsence()) {
                throw new ChangedWhileRead();
            }
            throw e;
        }
    }

    private static Content copy(Path from, Path to, Copier copier) throws DiskException, ChangedWhileRead {
        try (OpenFile in = OpenFile.read(from)) {
            return copier.copy(in, in.size(), to);
        }
    }

    private static void checkpoint(Path staged) throws SQLException, DiskException {
        try (Sqlite db = Sqlite.open(staged)) {
            db.script("PRAGMA synchronous = OFF");
            db.check("quick_check");
            db.number("PRAGMA wal_checkpoint(TRUNCATE)");
        }
        // Marked as not using a WAL, the snapshot can be opened in the archive without files appearing beside it.
        // The pragma for that would also write SQLite's version into the header, and so fork at every upgrade.
        try (OpenFile file = OpenFile.extend(staged)) {
            file.write(ByteBuffer.wrap(new byte[] {1, 1}), FORMAT_VERSIONS);
        }
    }

    private static boolean hasHeader(Path file) throws DiskException {
        ByteBuffer expected = ByteBuffer.wrap("SQLite format 3\0".getBytes(US_ASCII));
        ByteBuffer found = ByteBuffer.allocate(expected.remaining());
        try (OpenFile in = OpenFile.read(file)) {
            return in.fill(found, 0) && found.flip().equals(expected);
        }
    }

    private static Path beside(Path staged, String suffix) {
        return staged.resolveSibling(staged.getFileName() + suffix);
    }
}
