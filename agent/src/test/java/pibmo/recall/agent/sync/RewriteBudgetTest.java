package pibmo.recall.agent.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.testing.OnALaptop;

class RewriteBudgetTest extends OnALaptop {
    private static final int MIB = 1024 * 1024;
    private static final String OPAQUE = "gemini/antigravity/conversations/1.pb";

    @ParameterizedTest
    @CsvSource({"0.99, 0", "1, 60", "2.5, 150", "24, 1440", "500000, 1440"})
    void waitIsAnHourPerMibAndADayAtMost(double mib, long minutes) {
        Instant last = Instant.parse("2026-03-10T09:00:00Z");

        assertThat(RewriteBudget.delay(false, (long) (mib * MIB), last, last).orElse(last))
                .isEqualTo(last.plus(Duration.ofMinutes(minutes)));
    }

    @Test
    void largeBinaryWaitsItsTurnWithoutBeingReadAgain() throws Exception {
        laptop.write(OPAQUE, noise(2 * MIB, 1));
        laptop.sync();
        laptop.write(OPAQUE, noise(2 * MIB, 2));
        laptop.letStatsAge();

        assertThat(laptop.counts("dry-run")).isEqualTo("1 deferred");
        assertThat(laptop.counts()).isEqualTo("1 deferred");
        laptop.pass(Duration.ofMinutes(119));
        assertThat(laptop.bytesRead()).isZero();
        assertThat(laptop.counts()).isEqualTo("1 deferred");
        assertThat(archive.heartbeat().get("outcome").asText()).isEqualTo("ok");
        laptop.pass(Duration.ofMinutes(1));
        assertThat(laptop.counts()).isEqualTo("1 forked");
        assertThat(archive.canReadBack(OPAQUE, noise(2 * MIB, 2))).isTrue();
    }

    @Test
    void databaseThatWaitsIsNotCopiedAndOneThatWasOnlyTouchedDoesNotWait() throws Exception {
        Path file = laptop.write("gemini/antigravity/conversations/1.db", "");
        try (Sqlite db = Sqlite.open(file)) {
            db.script("CREATE TABLE steps (text); INSERT INTO steps VALUES (zeroblob(2000000)), ('one')");
            laptop.sync();
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            assertThat(laptop.counts()).isEqualTo("1 unchanged");

            db.script("UPDATE steps SET text = 'two' WHERE rowid = 2");
            // Any copy would be staged there.
            Path staging = Files.createFile(laptop.root.staging().resolveSibling("in-the-way"));
            Listener blocking = new Listener() {
                @Override
                public void planned(long bytes) {
                    assertThat(staging.toFile().renameTo(laptop.root.staging().toFile()))
                            .isTrue();
                }
            };
            assertThat(Formats.counts(laptop.sync(blocking).run())).isEqualTo("1 deferred");
            Files.delete(laptop.root.staging());
        }

        laptop.pass(Duration.ofHours(2));
        assertThat(laptop.counts()).isEqualTo("1 forked");
    }

    @Test
    void rescanAndAClockSetBackDoNotWait() throws IOException {
        laptop.write(OPAQUE, noise(2 * MIB, 1));
        laptop.sync();
        laptop.write(OPAQUE, noise(2 * MIB, 2));
        assertThat(laptop.counts("rescan")).isEqualTo("1 forked");

        laptop.write(OPAQUE, noise(2 * MIB, 3));
        assertThat(laptop.counts()).isEqualTo("1 deferred");
        laptop.pass(Duration.ofDays(-365));
        assertThat(laptop.counts()).isEqualTo("1 forked");
    }

    @ParameterizedTest
    @CsvSource({
        "claude/projects/-p/a.jsonl, 1 forked",
        "gemini/tmp/p/chats/session-1.json, 1 forked",
        "claude/projects/-p/a/tool-results/b.txt, 1 forked",
        "codex/sessions/2026/03/10/rollout-1.jsonl.zst, 1 deferred",
        "claude/big-state.json, 1 deferred"
    })
    void onlyTextTranscriptsForkAtOnceWhenLarge(String file, String counts) throws IOException {
        laptop.write(file, noise(2 * MIB, 1));
        laptop.sync();
        laptop.write(file, noise(2 * MIB, 2));

        assertThat(laptop.counts()).isEqualTo(counts);
    }

    @Test
    void stateThatIsDeletedWhileItWaitsIsNamed() throws IOException {
        laptop.write(OPAQUE, noise(2 * MIB, 1));
        laptop.sync();
        laptop.write(OPAQUE, noise(2 * MIB, 2));
        laptop.sync();
        laptop.delete(OPAQUE);

        assertThat(laptop.sync().warnings()).singleElement().asString().contains(OPAQUE, "still waiting");
    }

    @Test
    void appendNeverWaits() throws IOException {
        laptop.write(OPAQUE, noise(2 * MIB, 1));
        laptop.sync();
        laptop.append(OPAQUE, "more");

        assertThat(laptop.counts()).isEqualTo("1 appended");
    }
}
