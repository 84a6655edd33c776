package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.HookSpool;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.clients.claude.Claude;
import pibmo.recall.history.restore.Request;
import pibmo.recall.history.restore.Restore;
import pibmo.recall.history.restore.Restored;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.Trees;
import pibmo.recall.testing.clients.WithTheClients;

class RestoreTest extends WithTheClients {
    private static final String FIRST = "01a2ac61-0000-7000-8000-000000000001";
    private static final String SECOND = "01a2ac62-0000-7000-8000-000000000002";
    private static final String THIRD = "01a2ac63-0000-7000-8000-000000000003";
    private static final String DAY = "codex/sessions/2026/03/01/rollout-2026-03-01T09-00-";
    private static final String GEMINI_CHAT = "gemini/tmp/shop/chats/session-2026-03-01T09-00-5e55aaaa.jsonl";
    private static final String GEMINI_HEAD =
            "{\"sessionId\":\"5e55aaaa-1\",\"lastUpdated\":\"2020-01-01T00:00:00.000Z\"}\n";
    private static final String GEMINI_TEXT = GEMINI_HEAD + "{\"id\":\"1\",\"type\":\"user\",\"content\":\"hello\"}\n";

    private Optional<Path> project = Optional.empty();
    private Optional<Instant> asOf = Optional.empty();
    private boolean dryRun;

    @Test
    void conversationComesBackWithItsSubagentsAndAFreshTimeAndIsNoRewrite() throws Exception {
        Files.setLastModifiedTime(laptop.write(CHAT, said("one")), FileTime.fromMillis(0));
        laptop.write("claude/projects/-home-dev-shop/0f3a/tool-results/big.txt", "output");
        laptop.write("claude/projects/-home-dev-shop/agent-old.jsonl", said("warm"));
        laptop.write("claude/projects/-home-dev-shop/other.jsonl", "{}\n");
        lose("claude");

        Restored restored = restore("0F").get(0);

        assertThat(live("claude")).containsExactlyInAnyOrder("0f3a.jsonl", "big.txt", "agent-old.jsonl");
        assertThat(restored.resume()).isEqualTo("cd /home/dev/shop && claude --resume 0f3a");
        assertThat(Files.getLastModifiedTime(path(CHAT)).toInstant())
                .isAfter(Instant.now().minusSeconds(600));
        assertThat(laptop.counts()).isEqualTo("3 unchanged");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 20})
    void transcriptThatWasCutShortComesBackWhole(int length) throws Exception {
        laptop.write(CHAT, said("one") + said("two"));
        laptop.sync();
        laptop.write(CHAT, said("one").substring(0, length));
        lose("claude");

        restore("0f3a");

        assertThat(path(CHAT)).hasContent(said("one") + said("two"));
    }

    @Test
    void earlierVersionWithMoreTurnsIsNamedAndCanBePicked() throws Exception {
        laptop.write(CHAT, said("one") + said("two"));
        laptop.sync();
        Instant then = laptop.host().clock().instant();
        laptop.pass(Duration.ofHours(1));
        laptop.write(CHAT, said("summary"));
        lose("claude");

        assertThat(restore("0f3a").get(0).notes())
                .anyMatch(
                        note -> note.contains("has 2 turns that this one lacks") && note.contains("2026-03-10T09:00Z"));
        assertThat(path(CHAT)).hasContent(said("summary"));

        laptop.delete(CHAT);
        asOf = Optional.of(then);
        restore("0f3a");
        assertThat(path(CHAT)).hasContent(said("one") + said("two"));
    }

    @Test
    void liveFileThatDiffersIsLeftAloneAndOneThatGrewIsFine() throws Exception {
        laptop.write(CHAT, said("one"));
        laptop.sync();

        laptop.append(CHAT, said("two"));
        assertThat(fates(restore("0f3a"))).containsExactly(Restored.Fate.PRESENT);
        laptop.write(CHAT, said("other"));
        assertThat(fates(restore("0f3a"))).containsExactly(Restored.Fate.LEFT);
        assertThat(path(CHAT)).hasContent(said("other"));
    }

    @Test
    void missingMeansDeletedAndNeitherMovedNorCompressed() throws Exception {
        laptop.write(CHAT, said("one"));
        laptop.write(DAY + "00-" + FIRST + ".jsonl", meta(""));
        laptop.write(DAY + "01-" + SECOND + ".jsonl", meta(""));
        laptop.write(DAY + "02-" + THIRD + ".jsonl", meta(""));
        laptop.sync();
        laptop.delete("claude/projects");
        laptop.delete("codex/sessions");
        laptop.write("claude/projects/-elsewhere/0f3a.jsonl", said("one"));
        laptop.write(DAY + "00-" + FIRST + ".jsonl.zst", "packed");
        laptop.write("codex/archived_sessions/rollout-2026-03-01T09-00-01-" + SECOND + ".jsonl", meta(""));

        assertThat(run(Request.Scope.MISSING)).extracting(Restored::id).containsExactly(THIRD);
        assertThat(run(Request.Scope.MISSING)).isEmpty();
        assertThat(fates(restore("0f3a", FIRST, SECOND))).containsOnly(Restored.Fate.PRESENT);
    }

    @Test
    void codexForkBringsItsWholeOriginOrNothing() throws Exception {
        laptop.write(DAY + "00-" + FIRST + ".jsonl", meta(""));
        laptop.write(DAY + "01-" + FIRST + "_" + SECOND + ".jsonl", meta(FIRST));
        laptop.write(DAY + "02-" + THIRD + ".jsonl", meta(FIRST));
        lose("codex");

        restore(THIRD);
        assertThat(live("codex")).hasSize(3);

        laptop.delete("codex");
        Trees.flipByte(archive.raw(DAY + "01-" + FIRST + "_" + SECOND + ".jsonl"), 3);
        assertThat(fates(restore(FIRST))).containsExactly(Restored.Fate.FAILED, Restored.Fate.FAILED);
        assertThat(live("codex")).isEmpty();
    }

    @Test
    void geminiChatGetsAFreshLineItsProjectAndNoEmptyTwin() throws Exception {
        laptop.write(GEMINI_CHAT, GEMINI_TEXT.strip());
        laptop.write(GEMINI_CHAT.replace("09-00", "10-00"), GEMINI_HEAD);
        laptop.write("gemini/tmp/shop/.project_root", "/code/shop");
        lose("gemini");

        restore("5e55");

        assertThat(live("gemini")).hasSize(2);
        assertThat(path(GEMINI_CHAT))
                .hasContent(GEMINI_TEXT + "{\"$set\":{\"lastUpdated\":\"2026-03-10T09:00:00.000Z\"}}\n");
        assertThat(laptop.counts()).isEqualTo("1 appended, 1 unchanged");
    }

    @Test
    void geminiChatNeverLandsInAnotherProjectOfTheSameName() throws Exception {
        laptop.write(GEMINI_CHAT, GEMINI_TEXT);
        laptop.write("gemini/tmp/shop/.project_root", "/code/shop");
        lose("gemini");
        laptop.write("gemini/tmp/shop/.project_root", "/other/shop");

        restore("5e55");

        assertThat(path(GEMINI_CHAT.replace("/shop/", "/shop-1/"))).exists();
        assertThat(path("gemini/tmp/shop-1/.project_root")).hasContent("/code/shop");
    }

    @Test
    void olderGeminiDocumentChangesOnlyInItsTime() throws Exception {
        String document =
                "{\"sessionId\": \"5e55\", \"messages\": [{\"type\": \"user\", \"content\": \"Köln\", \"lastUpdated\": \"x\"}], \"lastUpdated\": \"%s\"}";
        laptop.write(GEMINI_CHAT.replace(".jsonl", ".json"), document.formatted("2020-01-01"));
        lose("gemini");

        restore("5e55");

        assertThat(path(GEMINI_CHAT.replace(".jsonl", ".json")))
                .hasContent(document.formatted("2026-03-10T09:00:00.000Z"));
    }

    @Test
    void databaseComesWithItsBrainButNotUnderAStaleJournal() throws Exception {
        String database = "gemini/antigravity-cli/conversations/18ee.db";
        try (Sqlite db = Sqlite.open(laptop.write(database, ""))) {
            db.script("CREATE TABLE steps (text)");
        }
        laptop.write("gemini/antigravity-cli/brain/18ee/task.md", "plan");
        lose("gemini");
        laptop.write(database + "-wal", "stale");

        assertThat(fates(restore("18ee"))).containsExactly(Restored.Fate.RESTORED, Restored.Fate.LEFT);
        assertThat(path(database)).doesNotExist();

        laptop.delete(database + "-wal");
        assertThat(restore("18ee").get(0).resume()).isEqualTo("agy --conversation 18ee");
        assertThat(laptop.counts()).isEqualTo("2 unchanged");
    }

    @Test
    void movedProjectGetsItsOwnFolder() throws Exception {
        laptop.write(CHAT, said("one"));
        laptop.sync();
        project = Optional.of(Path.of("/work/Bücher 1"));

        assertThat(restore("0f3a").get(0).resume()).startsWith("cd '/work/Bücher 1' && ");
        assertThat(path("claude/projects/-work-B-cher-1/0f3a.jsonl")).hasContent(said("one"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"~/.claude/skills/ship/run.sh", "~/.claude/skills/", "claude/skills/ship", "skills/ship/run.sh"})
    void plainPathComesBackWithItsMode(String name) throws Exception {
        Files.setAttribute(laptop.write("claude/skills/ship/run.sh", "go"), "unix:mode", 0755);
        laptop.write("claude/CLAUDE.md", "other");
        lose("claude");

        restore(name);

        assertThat(live("claude")).containsExactly("run.sh");
        assertThat(FileStat.of(path("claude/skills/ship/run.sh")).permissions()).isEqualTo(0755);
    }

    @Test
    void dryRunAndAnUnknownNameWriteNothing() throws Exception {
        laptop.write(CHAT, said("one"));
        lose("claude");

        assertThatThrownBy(() -> restore("0f3a", "nothing")).hasMessageContaining("no conversation or file nothing");
        dryRun = true;
        assertThat(fates(restore("0f3a"))).containsExactly(Restored.Fate.RESTORED);
        assertThat(path("claude")).doesNotExist();
    }

    @Test
    void newMachineGetsEverythingFromAConsolidatedRootAlone(@TempDir Path scratch) throws Exception {
        laptop.write(CHAT, said("one"));
        laptop.write("claude/CLAUDE.md", "memory");
        laptop.syncInto(scratch.resolve("shared"));
        Laptop fresh = laptop.another(scratch.resolve("new"));
        Request all = new Request(
                Request.Scope.ALL,
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                false);

        Restore.run(fresh.host(), new Root(scratch.resolve("shared")), all, new Listener() {}, restored -> {});

        assertThat(fresh.home.path("." + CHAT)).hasContent(said("one"));
        assertThat(fresh.home.path(".claude/CLAUDE.md")).hasContent("memory");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude/projects", "claude/projects/-a"})
    void copyWithTheLaterTurnsWinsOverOneThatWasLeftBehind(String deleted) throws Exception {
        laptop.write("claude/projects/-a/0f3a.jsonl", said("one") + said("two"));
        laptop.write("claude/projects/-z/0f3a.jsonl", said("one"));
        lose(deleted);

        Restored restored = run(Request.Scope.MISSING).get(0);

        assertThat(path("claude/projects/-a/0f3a.jsonl")).hasContent(said("one") + said("two"));
        assertThat(restored.notes().toString().contains("two copies")).isEqualTo(deleted.endsWith("-a"));
    }

    @Test
    void copyThatWasOnlyRestoredLaterNeverWinsAndOneThatPartedIsNamed(@TempDir Path scratch) throws Exception {
        Path shared = scratch.resolve("shared");
        Files.setLastModifiedTime(laptop.write("claude/CLAUDE.md", "old"), FileTime.fromMillis(1000));
        laptop.sync();
        Files.setLastModifiedTime(laptop.write("claude/CLAUDE.md", "newer"), FileTime.fromMillis(2000));
        laptop.write(CHAT, said("one") + said("two") + said("three"));
        laptop.syncInto(shared);
        Laptop second = laptop.another(scratch.resolve("second"));
        second.write("claude/CLAUDE.md", "old");
        second.write(CHAT, said("one") + said("other"));

        second.syncInto(shared);
        laptop.delete("claude");

        List<Restored> restored = run(Request.Scope.ALL);

        assertThat(path(CHAT)).content().contains("three");
        assertThat(path("claude/CLAUDE.md")).hasContent("newer");
        assertThat(restored.get(0).notes()).anyMatch(note -> note.contains("1 turn") && note.contains("--machine "));
    }

    @Test
    void earlierStateOfACodexThreadIsNotClaimedWhileALaterRolloutIsLive() throws Exception {
        laptop.write(DAY + "00-" + FIRST + ".jsonl", meta(""));
        laptop.sync();
        asOf = Optional.of(laptop.host().clock().instant());
        laptop.write(DAY + "01-" + FIRST + "_" + SECOND + ".jsonl", meta(FIRST));

        List<Restored> restored = restore(FIRST);

        assertThat(fates(restored)).containsExactly(Restored.Fate.LEFT, Restored.Fate.PRESENT);
        assertThat(restored.get(0).resume()).isEmpty();
    }

    @Test
    void stateThatAHookHasOutdatedIsNotRestored() throws Exception {
        laptop.write(CHAT, said("one"));
        laptop.sync();
        laptop.append(CHAT, said("two"));
        new HookSpool(laptop.root).take(laptop.known(), path(CHAT));
        laptop.delete(CHAT);

        assertThat(fates(restore("0f3a"))).containsExactly(Restored.Fate.FAILED);
        laptop.sync();
        restore("0f3a");
        assertThat(path(CHAT)).hasContent(said("one") + said("two"));
    }

    @Test
    void desktopSessionGoesBackIntoTheFolderOfClaudeDesktopOnAnotherMachine(@TempDir Path scratch) throws Exception {
        String session = "Claude/local-agent-mode-sessions/org/account/local_1/.claude/projects/-p/0f3a.jsonl";
        Laptop lost = laptop.another(scratch.resolve("lost"));
        lost.home.write(".config/" + session, said("one"));
        lost.syncInto(scratch.resolve("shared"));
        laptop.syncInto(scratch.resolve("shared"));

        assertThat(restore("0f3a").get(0).resume()).isEmpty();
        assertThat(laptop.home.path((OS.MAC.isCurrentOs() ? "SearchIndex/Application Support/" : ".config/") + session))
                .hasContent(said("one"));
    }

    @Test
    void veryLongProjectEndsInTheHashThatClaudeGivesIt() {
        assertThat(new Claude()
                        .projectKeys("/home/dev/ä" + "0".repeat(119) + "1/b" + "0".repeat(119) + "2")
                        .get(0))
                .hasSize(207)
                .endsWith("0-5hxhdr");
    }

    @Test
    void filesOfOneNameInTwoProjectsBothComeBackAndADraftDoesNotStay() throws Exception {
        laptop.write("claude/projects/-a/notes/x.md", "one");
        laptop.write("claude/projects/-b/notes/x.md", "two");
        lose("claude");
        Files.setLastModifiedTime(
                laptop.write("claude/projects/-a/notes/.recall-draft-0123456789ab-999999999", "on"),
                FileTime.fromMillis(0));

        run(Request.Scope.ALL);

        assertThat(live("claude")).containsExactly("x.md", "x.md");
    }

    private static String said(String text) {
        return "{\"type\":\"user\",\"sessionId\":\"0f3a\",\"cwd\":\"/home/dev/shop\",\"message\":{\"content\":\"" + text
                + "\"}}\n";
    }

    private static String meta(String base) {
        return "{\"type\":\"session_meta\",\"payload\":{\"history_base\":{\"thread_id\":\"" + base + "\"}}}\n";
    }

    private void lose(String folder) throws IOException {
        laptop.sync();
        laptop.delete(folder);
        laptop.sync();
    }

    private Path path(String file) {
        return laptop.home.path("." + file);
    }

    private List<String> live(String folder) throws IOException {
        return Trees.files(path(folder)).stream()
                .map(file -> file.getFileName().toString())
                .toList();
    }

    private List<Restored> restore(String... names) throws IOException {
        return run(Request.Scope.NAMED, names);
    }

    private List<Restored> run(Request.Scope scope, String... names) throws IOException {
        List<Restored> results = new ArrayList<>();
        Request request = new Request(scope, List.of(names), Optional.empty(), project, Optional.empty(), asOf, dryRun);
        Restore.run(laptop.host(), laptop.root, request, new Listener() {}, results::add);
        return results;
    }

    private static List<Restored.Fate> fates(List<Restored> results) {
        return results.stream()
                .flatMap(restored -> restored.files().stream())
                .map(Restored.Outcome::fate)
                .toList();
    }
}
