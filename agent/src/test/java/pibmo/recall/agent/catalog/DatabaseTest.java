package pibmo.recall.agent.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.report.History;
import pibmo.recall.agent.report.Status;
import pibmo.recall.agent.sync.Report;
import pibmo.recall.host.Failure;
import pibmo.recall.testing.OnALaptop;
import pibmo.recall.testing.Trees;

class DatabaseTest extends OnALaptop {
    private Path database;

    @BeforeEach
    void archiveAHistory() throws Exception {
        database = laptop.root.database();
        laptop.write(CHAT, "first\n");
        laptop.write("codex/history.jsonl", "deleted later\n");
        laptop.sync();
        laptop.write(CHAT, "fork\n");
        laptop.delete("codex/history.jsonl");
        laptop.sync();
        laptop.append(CHAT, "grown\n");
        laptop.letStatsAge();
        laptop.sync();
    }

    @Test
    void deletingItCostsOnlyTheListOfRuns() throws IOException {
        Files.delete(database);

        assertThat(Status.of(laptop.known(), laptop.root).total().versions()).isEqualTo(3);
        assertThat(database).doesNotExist();
        assertNothingIsLostOrDoubled();
        assertThat(new History(laptop.host(), laptop.root).runs(10)).hasSize(1);
    }

    @Test
    void garbageIsSetAsideAndRebuilt() throws IOException {
        Files.write(database, noise(9000, 1));

        assertThat(assertNothingIsLostOrDoubled().warnings())
                .singleElement()
                .asString()
                .contains("was damaged", "pibmo.db.corrupt-");
        assertThat(Trees.files(laptop.root.folder()))
                .filteredOn(file -> file.toString().contains("corrupt-"))
                .singleElement()
                .satisfies(file -> assertThat(file).hasBinaryContent(noise(9000, 1)));
    }

    @Test
    void noDamageAnywhereInItCostsAFileOrMakesADuplicate() throws IOException {
        byte[] sound = Files.readAllBytes(database);
        Random random = new Random(5);
        for (int round = 0; round < 150; round++) {
            byte[] damaged =
                    round % 10 == 0 ? Arrays.copyOf(sound, 72 + random.nextInt(sound.length - 72)) : sound.clone();
            // Rows lie at the ends of pages, and most of a small database is empty.
            for (int flips = 0; flips < 3 && round % 10 != 0; flips++) {
                int page = random.nextInt(sound.length / 4096) * 4096;
                damaged[page + (random.nextBoolean() ? 4095 - random.nextInt(500) : random.nextInt(120))] ^=
                        (byte) (1 << random.nextInt(8));
            }
            // Another owner or a newer schema in the header is refused by design.
            System.arraycopy(sound, 60, damaged, 60, 12);
            Files.write(database, damaged);

            assertThat(Status.of(laptop.known(), laptop.root).total().versions())
                    .isEqualTo(3);
            assertNothingIsLostOrDoubled();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM versions",
                "UPDATE versions SET length = 2",
                "UPDATE versions SET sha256 = 'x'",
                "DROP TABLE files",
                "DELETE FROM observations",
                "UPDATE files SET seq = 1",
                "DROP TABLE runs",
                "DROP TABLE run_errors",
                "PRAGMA application_id = 0",
                "PRAGMA user_version = 0"
            })
    void wrongValuesThatSqliteCannotSeeAreNotBelieved(String edit) throws Exception {
        execute(edit);
        laptop.append(CHAT, "more\n");

        assertThat(laptop.counts()).isEqualTo("1 appended");
        assertThat(archive.texts(CHAT)).containsExactly("first\n", "fork\ngrown\nmore\n");
        assertThat(new History(laptop.host(), laptop.root).runs(1).get(0).count(Count.APPENDED))
                .isEqualTo(1);
        archive.assertSound();
    }

    @Test
    void olderCopyOfItCatchesUpAndKeepsItsStamps() throws Exception {
        byte[] older = Files.readAllBytes(database);
        laptop.write("claude/later.md", "12345");
        laptop.sync();
        Files.write(database, older);

        assertThat(laptop.bytesRead()).isEqualTo(5);
        assertThat(archive.actions("claude/later.md")).containsExactly("copied");
    }

    @Test
    void oneThatCannotBeOpenedDoesNotStopPreservation() throws IOException {
        Files.delete(database);
        Files.createDirectory(database);
        laptop.append(CHAT, "more\n");
        Report report = laptop.sync();

        assertThat(report.warnings()).anyMatch(warning -> warning.contains("goes on from the ledger alone"));
        assertThat(archive.texts(CHAT)).containsExactly("first\n", "fork\ngrown\nmore\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    false | PRAGMA user_version = 99                                   | has schema 99
                    false | INSERT INTO schema_history VALUES (98, 'later', 'more')    | has schema 98
                    true  | PRAGMA journal_mode = WAL; CREATE TABLE customers (name)   | another program
                    """)
    void newerOrForeignOneIsRefusedUntouched(boolean afresh, String edit, String words) throws Exception {
        if (afresh) {
            Files.write(database, new byte[0]);
        }
        execute(edit);
        laptop.append(CHAT, "more\n");
        var before = Trees.state(laptop.root.folder());

        assertThatThrownBy(laptop::sync).isInstanceOf(Failure.class).hasMessageContaining(words);
        assertThatThrownBy(() -> Status.of(laptop.known(), laptop.root)).hasMessageContaining(words);
        assertThat(Trees.state(laptop.root.folder())).isEqualTo(before);
    }

    @Test
    void migrationIsRecordedKeepsTheDataAndIsAllOrNothing() throws Exception {
        List<Schema.Migration> later = new ArrayList<>(Schema.MIGRATIONS);
        later.add(new Schema.Migration("notes", "ALTER TABLE runs ADD COLUMN note TEXT"));
        later.add(new Schema.Migration("broken", "CREATE TABLE half (x); NOT SQL"));
        try (Sqlite db = Sqlite.open(database)) {
            assertThatThrownBy(() -> Schema.migrate(db, later, Instant.EPOCH)).isInstanceOf(SQLException.class);
        }

        try (Sqlite db = Sqlite.open(database)) {
            assertThat(db.query("SELECT description FROM schema_history", row -> row.getString(1)))
                    .hasSize(later.size() - 1)
                    .endsWith("notes");
            assertThat(db.number("SELECT count(*) FROM runs WHERE note IS NULL"))
                    .isEqualTo(3);
            assertThat(db.number("SELECT count(*) FROM sqlite_schema WHERE name = 'half'"))
                    .isZero();
        }
    }

    private Report assertNothingIsLostOrDoubled() throws IOException {
        var raw = Trees.state(archive.subtree().resolve("raw"));
        List<JsonNode> ledger = archive.ledger();
        Report report = laptop.sync();

        assertThat(report.run().errors()).isEmpty();
        assertThat(Trees.state(archive.subtree().resolve("raw"))).isEqualTo(raw);
        assertThat(archive.ledger()).isEqualTo(ledger);
        return report;
    }

    private void execute(String sql) throws SQLException {
        try (Sqlite db = Sqlite.open(database)) {
            db.script(sql);
        }
    }
}
