package pibmo.recall.agent.catalog;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.host.Failure;

/**
 * Defines the database's tables, as a list of migrations. A released migration is never edited; a change is a new one
 * at the end.
 */
final class Schema {
    /** "pbmo", in the database's header. */
    static final int APPLICATION_ID = 0x70626D6F;

    record Migration(String description, String sql) {}

    // Paths are blobs, because they need not be UTF-8. Times are milliseconds since 1970.
    static final List<Migration> MIGRATIONS = List.of(
            new Migration("files, versions, observations and runs", """
            CREATE TABLE files (
                source TEXT NOT NULL, path BLOB NOT NULL, seq INTEGER NOT NULL, action TEXT NOT NULL,
                stored BLOB, length INTEGER, sha256 TEXT, snapshot INTEGER, target BLOB,
                mtime TEXT NOT NULL, mode INTEGER NOT NULL,
                PRIMARY KEY (source, path)) WITHOUT ROWID;
            CREATE TABLE versions (
                source TEXT NOT NULL, path BLOB NOT NULL, stored BLOB NOT NULL, length INTEGER NOT NULL,
                sha256 TEXT NOT NULL, snapshot INTEGER NOT NULL, created INTEGER NOT NULL,
                first_seq INTEGER NOT NULL,
                PRIMARY KEY (source, path, stored)) WITHOUT ROWID;
            CREATE TABLE observations (
                source TEXT NOT NULL, path BLOB NOT NULL, fingerprint TEXT NOT NULL, standing TEXT NOT NULL,
                due INTEGER NOT NULL, waiting_since INTEGER,
                PRIMARY KEY (source, path)) WITHOUT ROWID;
            CREATE TABLE runs (
                id INTEGER PRIMARY KEY, started INTEGER NOT NULL, milliseconds INTEGER NOT NULL,
                scheduled INTEGER NOT NULL, outcome TEXT NOT NULL, bytes_written INTEGER NOT NULL,
                copied INTEGER NOT NULL, appended INTEGER NOT NULL, forked INTEGER NOT NULL,
                skipped INTEGER NOT NULL, unchanged INTEGER NOT NULL, deferred INTEGER NOT NULL,
                excluded INTEGER NOT NULL, failed INTEGER NOT NULL, vanished INTEGER NOT NULL,
                linked INTEGER NOT NULL, mended INTEGER NOT NULL);
            CREATE TABLE run_errors (run INTEGER NOT NULL, path BLOB NOT NULL, message BLOB NOT NULL);
            """),
            new Migration("bytes that appends and forks added lately", """
            CREATE TABLE growth (
                source TEXT NOT NULL, path BLOB NOT NULL, day INTEGER NOT NULL, bytes INTEGER NOT NULL,
                PRIMARY KEY (source, path, day)) WITHOUT ROWID;
            """));

    private Schema() {}

    /** Brings a database of any earlier version up to date, each step whole or not at all. */
    static void migrate(Sqlite db, List<Migration> migrations, Instant now) throws SQLException {
        for (int done = (int) db.number("PRAGMA user_version"); done < migrations.size(); done++) {
            if (done < 0) {
                throw new SQLException("its schema version is negative");
            }
            Migration next = migrations.get(done);
            int version = done + 1;
            db.transaction(() -> {
                db.script("""
                        CREATE TABLE IF NOT EXISTS schema_history (
                            version INTEGER PRIMARY KEY, applied TEXT NOT NULL, description TEXT NOT NULL)""");
                db.script(next.sql());
                db.update("INSERT INTO schema_history VALUES (?, ?, ?)", version, now.toString(), next.description());
                db.script("PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + version);
            });
        }
    }

    /** Fails unless the tables are exactly those that the migrations make. SQLite's own checks miss that. */
    static void verify(Sqlite db) throws SQLException {
        try (Sqlite model = Sqlite.inMemory()) {
            migrate(model, MIGRATIONS, Instant.EPOCH);
            if (!definitions(db).containsAll(definitions(model))) {
                throw new SQLException("its tables have been altered");
            }
        }
    }

    /** Refuses a sound database that is not ours to use. One that cannot be read is damage, and passes. */
    static void refuseForeignOrNewer(Path file) {
        try (Sqlite db = Sqlite.peek(file)) {
            long owner = db.number("PRAGMA application_id");
            // A copy made with .dump has our tables, but not our mark.
            boolean unmarked = owner == 0
                    && (definitions(db).isEmpty() || hasTables(db, "schema_history", "observations", "versions"));
            if (owner != APPLICATION_ID && !unmarked) {
                db.check("quick_check");
                throw new Failure(file + " is another program's database. Move it away, or name another folder with"
                        + " --root; nothing was changed.");
            }
            long version = Math.max(db.number("PRAGMA user_version"), recordedVersion(db));
            if (version > MIGRATIONS.size()) {
                db.check("quick_check");
                throw new Failure(file + " has schema " + version + ", and this Recall knows schemas up to "
                        + MIGRATIONS.size() + ". Upgrade Recall, or move that file away; nothing was changed.");
            }
        } catch (SQLException damaged) {
            // Opening it for real will find the same damage, and deal with it.
        }
    }

    private static List<String> definitions(Sqlite db) throws SQLException {
        return db.query("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL", row -> row.getString(1));
    }

    private static boolean hasTables(Sqlite db, String... names) throws SQLException {
        return db.query("SELECT name FROM sqlite_schema", row -> row.getString(1))
                .containsAll(List.of(names));
    }

    private static long recordedVersion(Sqlite db) throws SQLException {
        return hasTables(db, "schema_history") ? db.number("SELECT max(version) FROM schema_history") : 0;
    }
}
