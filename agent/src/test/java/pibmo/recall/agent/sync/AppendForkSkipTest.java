package pibmo.recall.agent.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.OnALaptop;
import pibmo.recall.testing.Trees;

class AppendForkSkipTest extends OnALaptop {
    @AfterEach
    void archiveIsSoundAndPrivate() throws IOException {
        archive.assertSound();
        archive.assertPrivate();
    }

    @Test
    void growthIsAppendedInPlace() throws IOException {
        laptop.write(CHAT, "one\n");
        assertThat(laptop.counts()).isEqualTo("1 copied");
        Object inode = Files.getAttribute(archive.raw(CHAT), "unix:ino");

        laptop.append(CHAT, "two\n");
        Run run = laptop.sync().run();

        assertThat(run.count(Count.APPENDED)).isEqualTo(1);
        assertThat(run.bytesWritten()).isEqualTo(4);
        assertThat(archive.raw(CHAT)).hasContent("one\ntwo\n");
        assertThat(Files.getAttribute(archive.raw(CHAT), "unix:ino")).isEqualTo(inode);
    }

    @Test
    void shorterRewriteIsForkedNotSkipped() throws IOException {
        laptop.write(CHAT, "one\ntwo\n");
        laptop.sync();
        laptop.write(CHAT, "new\n");

        assertThat(laptop.counts()).isEqualTo("1 forked");
        String sha8 = ArchiveInspector.sha256("new\n".getBytes(UTF_8)).substring(0, 8);
        assertThat(archive.raw("claude/projects/-home-dev-shop/0f3a.fork-" + sha8 + ".jsonl"))
                .hasContent("new\n");
        assertThat(archive.raw(CHAT)).hasContent("one\ntwo\n");
    }

    @Test
    void forkThatKeepsGrowingStaysOneFile() throws IOException {
        laptop.write(CHAT, "old\n");
        laptop.sync();
        laptop.write(CHAT, "new\n");
        laptop.sync();
        for (int turn = 0; turn < 3; turn++) {
            laptop.append(CHAT, turn + "\n");
            assertThat(laptop.counts()).isEqualTo("1 appended");
        }

        assertThat(archive.texts(CHAT)).containsExactly("old\n", "new\n0\n1\n2\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "one\n"})
    void prefixIsSkippedAndRecordedOnce(String prefix) throws Exception {
        laptop.write(CHAT, "one\ntwo\n");
        laptop.sync();
        laptop.write(CHAT, prefix);
        laptop.letStatsAge();

        assertThat(laptop.counts()).isEqualTo("1 skipped");
        assertThat(laptop.counts()).isEqualTo("1 skipped");
        assertThat(laptop.counts("rescan")).isEqualTo("1 skipped");
        assertThat(archive.actions(CHAT)).containsExactly("copied", "regressed");
        assertThat(archive.canReadBack(CHAT, prefix.getBytes(UTF_8))).isTrue();
    }

    @Test
    void emptyFirstVersionGrowsIntoTheContent() throws IOException {
        laptop.write(CHAT, "");
        laptop.sync();
        laptop.write(CHAT, "one\n");

        assertThat(laptop.counts()).isEqualTo("1 appended");
        assertThat(archive.texts(CHAT)).containsExactly("one\n");
    }

    @Test
    void oneChangedByteInTheMiddleAtTheSameSizeAndMtimeForks() throws Exception {
        byte[] content = noise(900_000, 1);
        Path source = laptop.write(CHAT, content);
        FileTime mtime = Files.getLastModifiedTime(source);
        laptop.letStatsAge();
        laptop.sync();
        content[456_789] ^= 1;
        Files.setLastModifiedTime(laptop.write(CHAT, content), mtime);

        assertThat(laptop.counts()).isEqualTo("1 forked");
        assertThat(archive.canReadBack(CHAT, content)).isTrue();
    }

    @Test
    void ledgerFollowsASourceThatGoesAndComesBack() throws IOException {
        for (String state : List.of("old\n", "new\n", "old\n")) {
            laptop.write(CHAT, state);
            laptop.sync();
        }
        laptop.delete(CHAT);
        assertThat(laptop.counts()).isEqualTo("1 vanished");
        assertThat(laptop.counts()).isEmpty();
        laptop.write(CHAT, "old\n");
        assertThat(laptop.counts()).isEqualTo("1 unchanged");
        laptop.append(CHAT, "more\n");
        laptop.sync();

        assertThat(archive.actions(CHAT))
                .containsExactly("copied", "forked", "returned", "vanished", "returned", "appended");
        assertThat(archive.texts(CHAT)).containsExactly("old\nmore\n", "new\n");
    }

    @Test
    void runWithNothingNewReadsNoContentAndATouchLogsNothing() throws Exception {
        Path source = laptop.write(CHAT, "one\n");
        laptop.letStatsAge();
        assertThat(laptop.bytesRead()).isEqualTo(4);
        assertThat(laptop.bytesRead()).isZero();

        Files.setLastModifiedTime(source, FileTime.from(Instant.parse("2099-01-01T00:00:00Z")));
        laptop.letStatsAge();
        assertThat(laptop.bytesRead()).isEqualTo(4);
        assertThat(laptop.bytesRead()).isZero();
        assertThat(archive.actions(CHAT)).containsExactly("copied");
    }

    @Test
    void takenForkNameGetsMoreDigits() throws IOException {
        String sha = ArchiveInspector.sha256("b".getBytes(UTF_8));
        laptop.write("claude/notes.md", "a");
        laptop.write("claude/notes.fork-" + sha.substring(0, 8) + ".md/inside", "a folder has the name");
        laptop.sync();
        laptop.write("claude/notes.md", "b");
        laptop.sync();

        assertThat(archive.raw("claude/notes.fork-" + sha.substring(0, 12) + ".md"))
                .hasContent("b");
    }

    @Test
    void ledgerStaysInOrderWhenTheClockGoesBack() throws IOException {
        laptop.write(CHAT, "1");
        for (int days : new int[] {0, 31, -400}) {
            laptop.pass(Duration.ofDays(days));
            laptop.append(CHAT, "+");
            laptop.sync();
        }

        assertThat(archive.ledgerFiles())
                .extracting(file -> file.getFileName().toString())
                .containsExactly("2026-03.jsonl", "2026-04.jsonl");
        assertThat(archive.ledger()).extracting(line -> line.get("seq").asInt()).containsExactly(1, 2, 3);
    }

    @Test
    void ledgerLineCarriesTheFieldsOfTheFormat() throws IOException {
        Path source = laptop.write(CHAT, "abc");
        Files.setPosixFilePermissions(source, PosixFilePermissions.fromString("rw-r-----"));
        Files.setLastModifiedTime(source, FileTime.from(Instant.parse("2025-01-02T03:04:05Z")));
        laptop.sync();

        assertThat(archive.ledgerFiles().get(0))
                .hasContent(ArchiveInspector.withChecksum(
                        "{\"v\":1,\"seq\":1,\"time\":\"2026-03-10T09:00:00Z\",\"action\":\"copied\",\"source\":\"claude\","
                                + "\"client\":\"claude\",\"folder\":\"" + laptop.home.path(".claude") + "\","
                                + "\"path\":\"projects/-home-dev-shop/0f3a.jsonl\",\"stored\":\"raw/" + CHAT
                                + "\",\"length\":3,"
                                + "\"sha256\":\"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\","
                                + "\"mtime\":\"2025-01-02T03:04:05Z\",\"mode\":\"0640\"}"));
    }

    @Test
    void dryRunPredictsTheRunAndWritesNothing() throws IOException {
        List<String> names = List.of("grows", "forks", "shrinks", "goes", "stays");
        for (String name : names) {
            laptop.write("claude/" + name, "abc");
        }
        assertThat(laptop.counts("dry-run")).isEqualTo("5 copied");
        assertThat(laptop.root.folder()).doesNotExist();
        laptop.sync();
        laptop.append("claude/grows", "d");
        laptop.write("claude/forks", "xyz");
        laptop.write("claude/shrinks", "a");
        laptop.delete("claude/goes");
        laptop.write("codex/auth.json", "secret");
        laptop.home.link(".claude/link", "stays");
        String expected = "1 appended, 1 forked, 1 skipped, 1 unchanged, 1 excluded, 1 vanished, 1 linked";

        var before = Trees.state(laptop.root.folder().getParent());
        assertThat(laptop.counts("dry-run")).isEqualTo(expected);
        assertThat(Trees.state(laptop.root.folder().getParent())).isEqualTo(before);
        assertThat(laptop.counts()).isEqualTo(expected);
    }
}
