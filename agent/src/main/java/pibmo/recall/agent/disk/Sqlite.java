package pibmo.recall.agent.disk;

import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.core.Codes;
import org.sqlite.core.CoreStatement;

/** Wraps a connection to one SQLite database, with statements prepared once and values always bound. */
public final class Sqlite implements AutoCloseable {
    public static final int TEXT = Codes.SQLITE_TEXT;
    public static final int BLOB = Codes.SQLITE_BLOB;

    private static final int BUSY_MILLISECONDS = 10_000;
    private static final int PRIMARY_CODE = 0xFF;

    /** Turns the current row into a value. */
    @FunctionalInterface
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Statements that belong together. */
    @FunctionalInterface
    public interface Work<E extends Exception> {
        void run() throws SQLException, E;
    }

    private final SQLiteConnection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private Sqlite(String name) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_MILLISECONDS);
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.enableFullSync(true);
        config.setGetGeneratedKeys(false);
        connection = (SQLiteConnection) config.createConnection("jdbc:sqlite:" + name);
    }

    /** Loads the driver, which takes a good part of a short run unless another thread does it. */
    public static void load() {
        try (Sqlite db = inMemory()) {
            db.number("SELECT 1");
        } catch (SQLException | LinkageError e) {
            // The first real use fails in the same way, and reports it.
        }
    }

    // As a URI, a path may hold "?" and bytes that are not UTF-8.
    public static Sqlite open(Path file) throws SQLException {
        return new Sqlite(file.toUri() + "?mode=rw");
    }

    public static Sqlite openReadOnly(Path file) throws SQLException {
        return new Sqlite(file.toUri() + "?mode=ro");
    }

    /** Reads the one file as it is: no locks, no recovery, and nothing made beside it. */
    public static Sqlite peek(Path file) throws SQLException {
        return new Sqlite(file.toUri() + "?mode=ro&immutable=1");
    }

    public static Sqlite inMemory() throws SQLException {
        return new Sqlite(":memory:");
    }

    /** How a value of the current row is stored, which JDBC tells only of a whole column. */
    public static int storageClassOf(ResultSet row, int column) throws SQLException {
        return ((CoreStatement) row.getStatement())
                .pointer.safeRunInt((db, statement) -> db.column_type(statement, column - 1));
    }

    /** Whether an error is about the disk or a lock, rather than about what the database holds. */
    public static boolean isOutsideTrouble(SQLException error) {
        return switch (SQLiteErrorCode.getErrorCode(error.getErrorCode() & PRIMARY_CODE)) {
            case SQLITE_FULL, SQLITE_IOERR, SQLITE_BUSY, SQLITE_LOCKED, SQLITE_CANTOPEN, SQLITE_NOMEM -> true;
            default -> false;
        };
    }

    /** Replaces this database's content by that of a file, which is only read. */
    public void loadFrom(Path file) throws SQLException {
        int code = connection.getDatabase().restore("main", file.toUri() + "?mode=ro&immutable=1", null);
        // The driver reports success for a file that is no database, and copies nothing.
        if (code != SQLiteErrorCode.SQLITE_OK.code || number("SELECT count(*) FROM sqlite_schema") == 0) {
            throw new SQLException("it holds no tables that can be read", "", code);
        }
    }

    /** Does all of the work or none. After a failure the connection must be closed, which rolls back. */
    public <E extends Exception> void transaction(Work<E> work) throws SQLException, E {
        connection.setAutoCommit(false);
        work.run();
        connection.setAutoCommit(true);
    }

    /** Runs statements that take no values. */
    public void script(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    public void update(String sql, @Nullable Object... values) throws SQLException {
        prepare(sql, values).executeUpdate();
    }

    public <T> List<T> query(String sql, Row<T> mapper, @Nullable Object... values) throws SQLException {
        List<T> rows = new ArrayList<>();
        try (ResultSet row = prepare(sql, values).executeQuery()) {
            while (row.next()) {
                rows.add(mapper.read(row));
            }
        } catch (IllegalArgumentException e) {
            throw new SQLException("a row is malformed: " + e.getMessage(), "", SQLiteErrorCode.SQLITE_CORRUPT.code, e);
        }
        return rows;
    }

    /** Goes through the rows for as long as the visitor says so. */
    public void each(String sql, Row<Boolean> visitor, @Nullable Object... values) throws SQLException {
        try (ResultSet row = prepare(sql, values).executeQuery()) {
            boolean goOn = true;
            while (goOn && row.next()) {
                goOn = visitor.read(row);
            }
        }
    }

    public long number(String sql, @Nullable Object... values) throws SQLException {
        return query(sql, row -> row.getLong(1), values).get(0);
    }

    /** Runs {@code quick_check} or {@code integrity_check}, and fails with the first flaw. */
    public void check(String pragma) throws SQLException {
        String verdict =
                query("PRAGMA " + pragma + "(1)", row -> row.getString(1)).get(0);
        if (!verdict.equals("ok")) {
            throw new SQLException(verdict.replace('\n', ' '), "", SQLiteErrorCode.SQLITE_CORRUPT.code);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    /** Closes a connection whose work has failed, when that first failure is the one to report. */
    public void abandon() {
        try {
            close();
        } catch (SQLException e) {
            // The operating system frees what is left when the process ends.
        }
    }

    private PreparedStatement prepare(String sql, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }
}
