package pibmo.recall.agent.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.OnALaptop;
import pibmo.recall.testing.Trees;

/** A run that goes by the record of an earlier one must see all that a full run sees. */
class IdleRunTest extends OnALaptop {
    private static final String DATABASE = "gemini/antigravity/conversations/c.db";

    private interface Edit {
        void apply(Laptop laptop) throws Exception;
    }

    @BeforeEach
    void haveFiles() throws IOException {
        laptop.write(CHAT, "one\n");
        laptop.write("claude/projects/-home-dev-shop/deep/\u00fcber.txt", "note");
        laptop.write("claude/busy.lock", "1");
        Files.createDirectories(laptop.home.path(".claude/projects/empty"));
        laptop.counts();
    }

    @Test
    void idleRunLeavesTheCatalogAloneAndStillRecordsItselfAndItsHeartbeat() throws Exception {
        becomeIdle();
        FileStat catalog = FileStat.of(laptop.root.database());
        laptop.pass(Duration.ofHours(1));
        laptop.write("claude/busy.lock", "an excluded file's content is no change");

        assertThat(laptop.counts("scheduled")).isEqualTo("2 unchanged, 1 excluded");

        assertThat(FileStat.of(laptop.root.database())).isEqualTo(catalog);
        assertThat(archive.heartbeat().get("last_scheduled_success").asText()).isEqualTo("2026-03-10T10:00:00Z");
        assertThat(archive.heartbeat().get("sequence").asInt()).isEqualTo(2);
        List<Run> before = runs();
        assertThat(before.get(0).started()).isEqualTo("2026-03-10T10:00:00Z");
        laptop.counts("rescan");
        assertThat(runs()).hasSize(before.size() + 1).endsWith(before.toArray(Run[]::new));
    }

    static Stream<Arguments> changes() {
        return Stream.of(
                change("1 appended", laptop -> laptop.append(CHAT, "two\n")),
                change("1 new version", laptop -> Trees.flipByte(laptop.home.path("." + CHAT), 0)),
                change("1 deleted or moved", laptop -> laptop.delete(CHAT)),
                change("1 copied", laptop -> laptop.write("claude/projects/empty/new.jsonl", "new")),
                change("1 copied", laptop -> laptop.write("codex/sessions/first.jsonl", "a client that was not there")),
                change("1 copied", laptop -> {
                    laptop.home.write("moved/projects/a.jsonl", "named by a variable");
                    laptop.environment.put(
                            "CLAUDE_CONFIG_DIR", laptop.home.path("moved").toString());
                }),
                change("1 copied", laptop -> laptop.edit((edits, config) -> edits.addInclusion(config, "busy.lock"))),
                change("2 repaired", laptop -> Trees.delete(laptop.archive.raw("claude"))),
                change("1 failed", laptop -> Files.createSymbolicLink(laptop.home.path(".codex"), Path.of("nowhere"))));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("changes")
    void changeIsSeen(String counts, Edit edit) throws Exception {
        becomeIdle();

        edit.apply(laptop);

        assertThat(Formats.counts(laptop.sync("scheduled").run())).contains(counts);
    }

    @Test
    void newRowsInAWriteAheadLogAreSeen() throws Exception {
        try (Sqlite db = Sqlite.open(laptop.write(DATABASE, ""))) {
            db.script("PRAGMA journal_mode = WAL; CREATE TABLE steps (text)");
            becomeIdle();

            db.script("INSERT INTO steps VALUES ('one')");

            assertThat(laptop.counts("scheduled")).contains("1 forked");
        }
    }

    @Test
    void transcriptThatAHookHoldsIsKept() throws Exception {
        becomeIdle();

        new HookSpool(laptop.root).takeEntry(laptop.host(), new RelativePath("notes/a.jsonl"), "{}\n".getBytes(UTF_8));

        assertThat(laptop.counts("scheduled")).contains("1 copied");
    }

    @Test
    void damageToTheArchiveIsSeen() throws Exception {
        becomeIdle();
        Trees.flipByte(archive.raw(CHAT), 0);
        assertThat(laptop.sync("scheduled").damaged()).hasSize(1);

        becomeIdle();
        Files.writeString(laptop.root.database(), "no database");
        assertThat(laptop.sync("scheduled").warnings()).anyMatch(warning -> warning.contains("was damaged"));

        becomeIdle();
        Trees.flipByte(archive.ledgerFiles().get(0), 40);
        assertThat(laptop.sync("scheduled").warnings()).anyMatch(warning -> warning.contains("damaged or missing"));
    }

    @Test
    void recordThatIsDamagedOrADayOldCountsForNothing() throws Exception {
        becomeIdle();
        Trees.flipByte(IdleRecord.fileIn(laptop.root), 70);
        assertThat(isNextRunIdle()).isFalse();

        becomeIdle();
        laptop.pass(Duration.ofDays(1));
        assertThat(isNextRunIdle()).isFalse();
    }

    private static Arguments change(String counts, Edit edit) {
        return Arguments.of(counts, edit);
    }

    private void becomeIdle() throws Exception {
        laptop.counts("scheduled");
        laptop.letStatsAge();
        laptop.counts("scheduled");
        laptop.counts("scheduled");
        assertThat(isNextRunIdle()).isTrue();
    }

    private boolean isNextRunIdle() throws IOException {
        FileStat before = FileStat.of(laptop.root.database());
        laptop.counts("scheduled");
        return FileStat.of(laptop.root.database()).equals(before);
    }

    private List<Run> runs() throws IOException {
        try (Catalog catalog = Catalog.forReading(
                laptop.root,
                new Ledger(new Subtree(archive.subtree())),
                laptop.host().clock())) {
            return catalog.latestRuns(100);
        }
    }
}
