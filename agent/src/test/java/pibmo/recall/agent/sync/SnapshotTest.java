package pibmo.recall.agent.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.testing.OnALaptop;
import pibmo.recall.testing.Trees;

class SnapshotTest extends OnALaptop {
    private static final String DATABASE = "gemini/antigravity-cli/conversations/18ee.db";

    private Path source;
    private Connection client;

    @BeforeEach
    void clientHoldsItsDatabaseOpen() throws Exception {
        source = laptop.write(DATABASE, "");
        client = DriverManager.getConnection("jdbc:sqlite:" + source);
        execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; CREATE TABLE steps (n, body)");
        execute("INSERT INTO steps VALUES (1, 'only in the WAL')");
    }

    @AfterEach
    void archiveIsSound() throws Exception {
        client.close();
        archive.assertSound();
    }

    @Test
    void snapshotIncludesTheWalAndLeavesTheSourceAlone() throws Exception {
        var before = Trees.state(laptop.home.folder());

        assertThat(laptop.counts()).isEqualTo("1 copied, 1 excluded");
        assertThat(Trees.state(laptop.home.folder())).isEqualTo(before);
        assertThat(rows(archive.raw(DATABASE))).isEqualTo(1);
        assertThat(archive.storedFiles()).containsExactly(archive.raw(DATABASE));
        assertThat(archive.linesAbout(DATABASE).get(0).get("snapshot").asBoolean())
                .isTrue();
    }

    @Test
    void checkpointMakesNoNewVersionButAWriteToTheWalDoes() throws Exception {
        laptop.letStatsAge();
        laptop.sync();
        assertThat(laptop.bytesRead()).isZero();
        execute("INSERT INTO steps VALUES (2, 'more')");
        assertThat(laptop.counts()).isEqualTo("1 forked, 1 excluded");
        client.close();

        assertThat(laptop.counts()).isEqualTo("1 unchanged");
        assertThat(archive.versions(DATABASE)).hasSize(2);
        assertThat(rows(archive.versions(DATABASE).get(1))).isEqualTo(2);
    }

    @Test
    void largeSnapshotObeysTheRewriteBudget() throws Exception {
        execute("INSERT INTO steps VALUES (2, randomblob(3000000))");
        laptop.sync();
        execute("INSERT INTO steps VALUES (3, 'more')");

        assertThat(laptop.counts()).isEqualTo("1 deferred, 1 excluded");
        laptop.pass(Duration.ofHours(3));
        assertThat(laptop.counts()).isEqualTo("1 forked, 1 excluded");
    }

    @Test
    void transactionUnderWayIsLeftOutInRollbackMode() throws Exception {
        execute("PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN");
        execute("DELETE FROM steps; INSERT INTO steps VALUES (2, randomblob(300000)), (3, randomblob(300000))");

        assertThat(laptop.counts()).isEqualTo("1 copied");
        assertThat(rows(archive.raw(DATABASE))).isEqualTo(1);
    }

    @Test
    void everySnapshotOfABusyDatabaseIsConsistent() throws Exception {
        execute("PRAGMA wal_autocheckpoint = 8; DELETE FROM steps");
        AtomicBoolean stop = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            try {
                while (!stop.get()) {
                    execute("INSERT INTO steps VALUES (1, randomblob(2000)), (-1, randomblob(2000))");
                    Thread.sleep(2);
                }
            } catch (SQLException | InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        for (int run = 0; run < 15; run++) {
            assertThat(laptop.sync("rescan").warnings()).noneMatch(warning -> warning.contains("does not open"));
        }
        stop.set(true);
        writer.join();
        laptop.sync("rescan");

        assertThat(archive.versions(DATABASE)).isNotEmpty();
        for (Path snapshot : archive.versions(DATABASE)) {
            assertThat(rows(snapshot)).isEven();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SQLite format 3\0 and then nonsense", "no database at all"})
    void whatWillNotOpenIsKeptAsARawPairWithAWarning(String content) throws Exception {
        client.close();
        laptop.write(DATABASE, content);
        laptop.write(DATABASE + "-wal", "its journal");
        laptop.letStatsAge();
        Report report = laptop.sync();

        assertThat(report.run().outcome()).isEqualTo(Outcome.OK);
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("18ee.db does not open as a database"));
        assertThat(archive.texts(DATABASE)).containsExactly(content);
        assertThat(archive.texts(DATABASE + "-wal")).containsExactly("its journal");
        assertThat(laptop.bytesRead()).isZero();
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = client.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    /** Opens a snapshot where it lies, as a user would. */
    private static long rows(Path snapshot) throws SQLException {
        try (Sqlite db = Sqlite.openReadOnly(snapshot)) {
            db.check("integrity_check");
            return db.number("SELECT count(*) FROM steps");
        }
    }
}
