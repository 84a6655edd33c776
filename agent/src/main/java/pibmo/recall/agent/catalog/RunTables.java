package pibmo.recall.agent.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.root.Outcome;

/** Holds the SQL for the list of runs, the one thing in the database that cannot be rebuilt. */
record RunTables(Sqlite db) {
    // A file that fails every hour must not grow the database for ever.
    private static final int ERRORS_PER_RUN = 20;
    private static final int RUNS_WITH_ERRORS = 200;

    void add(Run run) throws SQLException {
        List<Object> values = new ArrayList<>(List.of(
                run.started().toEpochMilli(),
                run.took().toMillis(),
                run.scheduled(),
                run.outcome().id(),
                run.bytesWritten()));
        StringBuilder columns = new StringBuilder("started, milliseconds, scheduled, outcome, bytes_written");
        for (Count count : Count.values()) {
            columns.append(", ").append(count.id());
            values.add(run.count(count));
        }
        db.update(
                "INSERT INTO runs (" + columns + ") VALUES (?" + ", ?".repeat(values.size() - 1) + ")",
                values.toArray());
        long id = db.number("SELECT max(id) FROM runs");
        for (Problem error : run.errors().stream().limit(ERRORS_PER_RUN).toList()) {
            db.update(
                    "INSERT INTO run_errors VALUES (?, ?, ?)",
                    id,
                    NameBytes.encode(error.path()),
                    NameBytes.encode(error.message()));
        }
        db.update("DELETE FROM run_errors WHERE run <= ?", id - RUNS_WITH_ERRORS);
    }

    /** The newest first. */
    List<Run> latest(int limit) throws SQLException {
        return db.query("SELECT * FROM runs ORDER BY id DESC LIMIT ?", this::run, limit);
    }

    /** Leaves out the very first run, which took in all that had gathered before it. */
    long bytesPerDay(Instant now) throws SQLException {
        long first = db.number("SELECT min(started) FROM runs");
        long since = Math.max(first, now.minus(Growth.WINDOW).toEpochMilli());
        long bytes = db.number("SELECT sum(bytes_written) FROM runs WHERE started > ?", since);
        double days = (double) (now.toEpochMilli() - since) / Duration.ofDays(1).toMillis();
        return Math.round(bytes / Math.max(1, days));
    }

    private Run run(ResultSet row) throws SQLException {
        Map<Count, Long> counts = new EnumMap<>(Count.class);
        for (Count count : Count.values()) {
            counts.put(count, row.getLong(count.id()));
        }
        String outcome = row.getString("outcome");
        return new Run(
                Instant.ofEpochMilli(row.getLong("started")),
                Duration.ofMillis(row.getLong("milliseconds")),
                row.getBoolean("scheduled"),
                Stream.of(Outcome.values())
                        .filter(known -> known.id().equals(outcome))
                        .findFirst()
                        .orElse(Outcome.FAILED),
                counts,
                row.getLong("bytes_written"),
                db.query(
                        "SELECT path, message FROM run_errors WHERE run = ? ORDER BY rowid",
                        error -> new Problem(NameBytes.decode(error.getBytes(1)), NameBytes.decode(error.getBytes(2))),
                        row.getLong("id")));
    }
}
