package pibmo.recall.agent.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.ledger.Action;
import pibmo.recall.agent.ledger.Change;
import pibmo.recall.agent.ledger.Continuity;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.ledger.State;

/** Holds the SQL for the three tables that are about files: their last change, their versions, and the last look. */
record FileTables(Sqlite db) {
    private static final String VERSIONS = "SELECT source, path, stored, length, sha256, snapshot, created FROM ";

    void apply(Entry entry) throws SQLException {
        String source = entry.file().source();
        byte[] path = entry.file().path().bytes();
        Change change = entry.change();
        State.Stored stored = change.state() instanceof State.Stored held ? held : null;
        db.update(
                "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                source,
                path,
                entry.sequence(),
                change.action().name(),
                stored == null ? null : stored.path().bytes(),
                stored == null ? null : stored.content().length(),
                stored == null ? null : stored.content().sha256(),
                stored == null ? null : stored.snapshot(),
                change.state() instanceof State.Link link ? NameBytes.encode(link.target()) : null,
                change.modified().toString(),
                change.permissions());
        if (stored != null && (change.action() == Action.APPENDED || change.action() == Action.FORKED)) {
            addGrowth(entry, stored);
        }
        if (stored != null) {
            // Any line vouches for a prefix, so a version outlives damage to the line that created it.
            db.update(
                    """
                    INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                    ON CONFLICT DO UPDATE SET length = excluded.length, sha256 = excluded.sha256
                    WHERE excluded.length >= length""",
                    source,
                    path,
                    stored.path().bytes(),
                    stored.content().length(),
                    stored.content().sha256(),
                    stored.snapshot(),
                    entry.time().toEpochMilli(),
                    entry.sequence());
        }
        if (change.action() == Action.VANISHED) {
            forget(entry.file());
        } else {
            observe(entry.file(), new Observation("", Observation.Standing.KEPT), entry.time());
        }
    }

    void observe(FileId file, Observation seen, Instant now) throws SQLException {
        db.update(
                """
                INSERT INTO observations VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET fingerprint = excluded.fingerprint, standing = excluded.standing,
                    due = excluded.due,
                    waiting_since = min(coalesce(waiting_since, excluded.waiting_since), excluded.waiting_since)""",
                file.source(),
                file.path().bytes(),
                seen.fingerprint(),
                seen.standing().name(),
                seen.due().toEpochMilli(),
                seen.standing().isWaiting() ? now.toEpochMilli() : null);
    }

    void forget(FileId file) throws SQLException {
        db.update(
                "DELETE FROM observations WHERE source = ? AND path = ?",
                file.source(),
                file.path().bytes());
    }

    /**
     * Fills the tables from the ledger. A fingerprint survives only where the ledger's last word on its file is the
     * same.
     */
    Refill refill(Ledger ledger) throws SQLException, DiskException {
        long formerSequence = lastSequence();
        List<Continuity> read = new ArrayList<>();
        db.transaction(() -> {
            db.script("""
                    CREATE TEMP TABLE old_versions AS SELECT * FROM versions;
                    CREATE TEMP TABLE old_observations AS
                        SELECT observations.*, seq FROM observations LEFT JOIN files USING (source, path);
                    DELETE FROM files; DELETE FROM versions; DELETE FROM observations; DELETE FROM growth""");
            read.add(ledger.read(this::apply));
            db.script("""
                    INSERT OR REPLACE INTO observations
                        SELECT source, path, fingerprint, standing, due, waiting_since
                        FROM old_observations AS old JOIN files USING (source, path)
                        WHERE old.seq = files.seq AND standing IN ('KEPT', 'SKIPPED', 'DEFERRED', 'CHANGING', 'FAILED');
                    DROP TABLE old_observations""");
        });
        List<Version> lost = db.query(VERSIONS + """
                        old_versions AS old WHERE stored NOT IN (SELECT stored FROM versions) OR length > (
                            SELECT length FROM versions
                            WHERE source = old.source AND path = old.path AND stored = old.stored)
                        ORDER BY first_seq""", FileTables::version);
        db.script("DROP TABLE old_versions");
        return new Refill(lost, read.get(0).lostLines(), read.get(0).lastSequence(), formerSequence);
    }

    long lastSequence() throws SQLException {
        return db.number("SELECT max(seq) FROM files");
    }

    Map<RelativePath, Observation> observations(String source) throws SQLException {
        String sql = "SELECT path, fingerprint, standing, due FROM observations WHERE source = ?";
        return db
                .query(sql, row -> Map.entry(RelativePath.fromBytes(row.getBytes(1)), observation(row)), source)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    Optional<Change> lastChange(FileId file) throws SQLException {
        String sql = """
                SELECT action, stored, length, sha256, snapshot, target, mtime, mode
                FROM files WHERE source = ? AND path = ?""";
        return db.query(sql, FileTables::change, file.source(), file.path().bytes()).stream()
                .findFirst();
    }

    List<Version> versions(FileId file) throws SQLException {
        String sql = VERSIONS + "versions WHERE source = ? AND path = ? ORDER BY first_seq DESC";
        return db.query(sql, FileTables::version, file.source(), file.path().bytes());
    }

    List<Version> allVersions() throws SQLException {
        return db.query(VERSIONS + "versions", FileTables::version);
    }

    List<Version> versionsAfter(FileId file, int limit) throws SQLException {
        String sql = VERSIONS + """
        versions WHERE (source, path) IN (
            SELECT DISTINCT source, path FROM versions WHERE (source, path) > (?, ?) ORDER BY source, path LIMIT ?)
        ORDER BY source, path""";
        return db.query(sql, FileTables::version, file.source(), file.path().bytes(), limit);
    }

    long bytesToCheck(long perFile) throws SQLException {
        return db.number("SELECT sum(length + ?) FROM versions", perFile);
    }

    List<Holding> holdings() throws SQLException {
        return db.query("""
                SELECT source, path, count(*), sum(versions.length), action IN ('VANISHED', 'LINKED')
                FROM versions JOIN files USING (source, path) GROUP BY source, path""", row -> new Holding(fileId(row), row.getLong(3), row.getLong(4), row.getBoolean(5)));
    }

    /** The files that have waited since before a moment, for any reason but the rewrite budget. */
    List<FileId> waitingSince(Instant moment) throws SQLException {
        String sql = "SELECT source, path FROM observations WHERE standing != 'DEFERRED' AND waiting_since < ?";
        return db.query(sql, FileTables::fileId, moment.toEpochMilli());
    }

    List<Growth> fastestGrowing(Instant now, int limit) throws SQLException {
        return db.query(
                "SELECT source, path, sum(bytes) FROM growth WHERE day >= ? GROUP BY source, path ORDER BY 3 DESC LIMIT ?",
                row -> new Growth(fileId(row), row.getLong(3)),
                day(now.minus(Growth.WINDOW)),
                limit);
    }

    void forgetOldGrowth(Instant now) throws SQLException {
        db.update("DELETE FROM growth WHERE day < ?", day(now.minus(Growth.WINDOW)));
    }

    /** Must come before the version's own row is updated. */
    private void addGrowth(Entry entry, State.Stored stored) throws SQLException {
        db.update(
                """
                INSERT INTO growth VALUES (?1, ?2, ?3, ?4 - coalesce(
                    (SELECT length FROM versions WHERE source = ?1 AND path = ?2 AND stored = ?5), 0))
                ON CONFLICT DO UPDATE SET bytes = bytes + excluded.bytes""",
                entry.file().source(),
                entry.file().path().bytes(),
                day(entry.time()),
                stored.content().length(),
                stored.path().bytes());
    }

    private static long day(Instant time) {
        return Duration.between(Instant.EPOCH, time).toDays();
    }

    private static Observation observation(ResultSet row) throws SQLException {
        return new Observation(
                row.getString(2), Observation.Standing.valueOf(row.getString(3)), Instant.ofEpochMilli(row.getLong(4)));
    }

    private static FileId fileId(ResultSet row) throws SQLException {
        return new FileId(row.getString(1), RelativePath.fromBytes(row.getBytes(2)));
    }

    private static Version version(ResultSet row) throws SQLException {
        return new Version(
                fileId(row),
                RelativePath.fromBytes(row.getBytes(3)),
                new Content(row.getLong(4), row.getString(5)),
                row.getBoolean(6),
                Instant.ofEpochMilli(row.getLong(7)));
    }

    private static Change change(ResultSet row) throws SQLException {
        byte[] target = row.getBytes(6);
        State state = target != null
                ? new State.Link(NameBytes.decode(target))
                : new State.Stored(
                        RelativePath.fromBytes(row.getBytes(2)),
                        new Content(row.getLong(3), row.getString(4)),
                        row.getBoolean(5));
        return new Change(Action.valueOf(row.getString(1)), state, Instant.parse(row.getString(7)), row.getInt(8));
    }
}
