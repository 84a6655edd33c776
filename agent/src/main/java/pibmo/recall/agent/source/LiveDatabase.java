package pibmo.recall.agent.source;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Sqlite;

/**
 * Reads the rows that an {@link Extraction} lists from a client's own database, as they were at one moment. It never keeps
 * the client waiting, and changes none of its data.
 *
 * <p>With a WAL, it is one of SQLite's readers. Without, the client has closed the database or writes into it directly,
 * and a reader's lock would be in its way. The file is then read without one, and the caller checks that it held still.
 */
public final class LiveDatabase implements AutoCloseable {
    /**
     * Sums up one conversation's rows without reading their content.
     *
     * @param signature changes with any row that comes or goes, and with most that change
     */
    public record Summary(String signature, long bytes) {}

    /** Hears one row, as the names and values of its columns. A text or a BLOB is a {@link Bytes}. */
    @FunctionalInterface
    public interface RowSink {
        void accept(String table, String key, Map<String, @Nullable Object> columns) throws DiskException;
    }

    /** Holds a text or a BLOB exactly as it is stored. */
    public record Bytes(ByteBuffer value, boolean isText) {}

    private record Place(Extraction.Table table, long rowid, String key) {}

    private final Sqlite db;
    private final boolean locked;
    private final List<Extraction.Table> tables = new ArrayList<>();
    private final List<String> unknown = new ArrayList<>();

    private LiveDatabase(Sqlite db, boolean locked) {
        this.db = db;
        this.locked = locked;
    }

    /** Fails if it has tables, but not those that are required. */
    public static LiveDatabase open(Path file, Extraction extraction) throws SQLException {
        boolean hasWal = Files.exists(file.resolveSibling(file.getFileName() + "-wal"));
        LiveDatabase live = new LiveDatabase(hasWal ? Sqlite.openReadOnly(file) : Sqlite.peek(file), hasWal);
        try {
            live.begin(extraction);
            return live;
        } catch (SQLException e) {
            live.close();
            throw e;
        }
    }

    /** The paths of the extracts of those conversations that a database has now. None if it is absent or unreadable. */
    public static Set<RelativePath> extractsIn(Path folder, RelativePath database, Extraction extraction) {
        if (!Files.isRegularFile(database.in(folder))) {
            return Set.of();
        }
        Extraction.Table first = extraction.tables().get(0);
        try (LiveDatabase live = open(database.in(folder), extraction)) {
            return Set.copyOf(live.db.query(
                    "SELECT " + first.conversation() + " FROM " + first.name() + " WHERE " + first.scope(),
                    row -> Extraction.pathOf(database, Objects.toString(row.getString(1), ""))));
        } catch (SQLException e) {
            return Set.of();
        }
    }

    /** Whether SQLite itself keeps what is read consistent. */
    public boolean isLocked() {
        return locked;
    }

    public List<String> unknownTables() {
        return unknown;
    }

    /** By the ids of the conversations. */
    public SortedMap<String, Summary> summaries() throws SQLException {
        SortedMap<String, Summary> all = new TreeMap<>();
        for (Extraction.Table table : tables) {
            // Grouping the table itself would sort its whole rows in memory, and read them by way of an index.
            db.each(
                    "WITH sizes (conversation, id, stamp, size) AS MATERIALIZED (SELECT " + table.conversation()
                            + ", rowid, "
                            + table.stamp() + ", " + table.size() + " FROM " + table.name() + " WHERE " + table.scope()
                            + ") SELECT conversation, count(*) || ' ' || sum(id) || ' ' || ifnull(sum(stamp), 0), sum(size)"
                            + " FROM sizes GROUP BY 1",
                    row -> {
                        all.merge(
                                Objects.toString(row.getString(1), ""),
                                new Summary(row.getString(2) + " " + row.getLong(3), row.getLong(3)),
                                (one, more) ->
                                        new Summary(one.signature + ", " + more.signature, one.bytes + more.bytes));
                        return true;
                    });
        }
        return all;
    }

    /** Goes through one conversation's rows in their order, with only one of them in memory. */
    public void read(String conversation, RowSink sink) throws SQLException, DiskException {
        String union = IntStream.range(0, tables.size())
                .mapToObj(at -> "SELECT " + at + ", rowid, " + tables.get(at).key() + ", "
                        + tables.get(at).order() + " FROM " + tables.get(at).name() + " WHERE "
                        + tables.get(at).ofOne())
                .collect(Collectors.joining(" UNION ALL "));
        for (Place place : db.query(
                union + " ORDER BY 4, 1, 3",
                row -> new Place(tables.get(row.getInt(1)), row.getLong(2), Objects.toString(row.getString(3), "")),
                conversation)) {
            String name = place.table.name();
            sink.accept(
                    name,
                    place.key,
                    db.query("SELECT * FROM " + name + " WHERE rowid = ?", LiveDatabase::columnsOf, place.rowid)
                            .get(0));
        }
    }

    @Override
    public void close() {
        db.abandon();
    }

    private void begin(Extraction extraction) throws SQLException {
        db.script("BEGIN");
        List<String> present =
                db.query("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1", row -> row.getString(1));
        for (Extraction.Table table : extraction.tables()) {
            if (present.contains(table.name())) {
                tables.add(table);
            } else if (table.required() && !present.isEmpty()) {
                throw new SQLException("it has no table " + table.name());
            }
        }
        present.stream()
                .filter(name ->
                        !name.startsWith("sqlite_") && !extraction.leftOut().contains(name))
                .filter(name -> tables.stream().noneMatch(table -> table.name().equals(name)))
                .forEach(unknown::add);
    }

    private static Map<String, @Nullable Object> columnsOf(ResultSet row) throws SQLException {
        ResultSetMetaData names = row.getMetaData();
        Map<String, @Nullable Object> columns = new LinkedHashMap<>();
        for (int at = 1; at <= names.getColumnCount(); at++) {
            int type = Sqlite.storageClassOf(row, at);
            columns.put(
                    names.getColumnName(at),
                    type == Sqlite.TEXT || type == Sqlite.BLOB
                            ? new Bytes(
                                    ByteBuffer.wrap(Objects.requireNonNullElse(row.getBytes(at), new byte[0])),
                                    type == Sqlite.TEXT)
                            : row.getObject(at));
        }
        return columns;
    }
}
