package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import pibmo.recall.testing.Trees;

@Tag("external")
class CommandsIT extends InAShell {
    private static final List<String> SYNC_FIELDS = List.of(
            "root",
            "machine",
            "copied",
            "appended",
            "forked",
            "skipped",
            "unchanged",
            "deferred",
            "excluded",
            "failed",
            "bytes_written",
            "errors");

    @Test
    void syncStatusAndLogTellOneStory() throws Exception {
        assertThat(shell.recall().expect(0).out()).contains("no archive yet");
        home.write("." + CHAT, "one\n");
        JsonNode sync = shell.recall("sync", "--json", "--index", "--machine", "Desk-1")
                .expect(0)
                .json();
        assertThat(sync.fieldNames()).toIterable().containsAll(SYNC_FIELDS);
        assertThat(sync.get("bytes_written").asInt()).isEqualTo(4);
        home.delete(".claude/projects");
        shell.recall("sync", "--root", archive.root().toString(), "--scheduled", "1h30m")
                .expect(0);

        assertThat(archive.heartbeat().get("interval_seconds").asInt()).isEqualTo(5400);
        assertThat(archive.heartbeat().get("version").asText()).matches("\\d+\\.\\d+\\.\\d+");
        assertThat(shell.recall().expect(0).out())
                .contains("(the default)", "Desk-1", "Only here  1 file (1 transcript)");
        JsonNode status = shell.recall("status", "--json").expect(0).json();
        assertThat(List.of("root", "root_source", "machine"))
                .map(field -> status.get(field).asText())
                .containsExactly(archive.root().toString(), "default", "Desk-1");
        assertThat(shell.recall("log").expect(0).out())
                .containsSubsequence("scheduled", "1 deleted or moved by the client", "manual", "1 copied");
        for (String name : List.of("~/." + CHAT, "-home-dev-shop")) {
            assertThat(shell.recall("log", name).expect(0).out())
                    .containsSubsequence("copied", "raw/" + CHAT, "vanished");
        }
        assertThat(shell.recall("log", "nothing-like-it", "--json")
                        .expect(5)
                        .json()
                        .get("changes"))
                .isEmpty();
        archive.assertPrivate();
    }

    @Test
    void configChangesWhatTheNextRunKeeps() throws Exception {
        home.write("." + CHAT, "private");
        home.write(".claude/settings.json", "{}");
        home.write("work/sessions/rollout-1.jsonl", "work");
        assertThat(shell.recall("config", "add", "exclusion", "x").expect(1).err())
                .contains("recall sync --exclude x");
        assertThat(shell.recall("sync", "--exclude", "/home/dev/shop").expect(1).err())
                .contains("matches nothing");
        assertThat(archive.root()).doesNotExist();
        shell.recall("sync", "--exclude", "-home-dev-shop").expect(0);
        assertThat(shell.recall("config", "add", "Inclusion", "settings.json")
                        .expect(0)
                        .out())
                .contains("1 path");
        shell.recall("config", "add", "source", "~/work/").expect(0);
        shell.recall("sync").expect(0);
        assertThat(archive.storedFiles())
                .containsExactly(
                        archive.raw("claude/settings.json"), archive.raw("codex-work/sessions/rollout-1.jsonl"));

        JsonNode config = shell.recall("config", "remove", "exclusion", "-home-dev-shop", "--json")
                .expect(0)
                .json();
        assertThat(config.get("exclusions")).isEmpty();
        assertThat(shell.recall("sync").expect(0).out()).contains("1 copied");
    }

    @Test
    void rootcheckSpeaksAsScriptsExpect() throws Exception {
        home.write(".dropbox/info.json", "{}");

        assertThat(shell.run(Shell.ROOTCHECK, "--describe", "~/Dropbox/recall"))
                .isEqualTo(
                        new Result(0, "cloud-or-remote: path component 'Dropbox' looks cloud-synced (dropbox)\n", ""));
        assertThat(shell.recall("rootcheck", "--check-local-root", "~/plain/recall"))
                .isEqualTo(new Result(0, "", ""));
        assertThat(shell.run(Shell.ROOTCHECK, "--check-local-root", "~/OneDrive")
                        .expect(1)
                        .err())
                .startsWith("REFUSED as the local dataset root: " + home.path("OneDrive") + "\n")
                .contains("--consolidate", "--force");
        shell.run(Shell.ROOTCHECK).expect(2);
    }

    @Test
    void jsonIsOneDocumentAlsoOnFailure() throws Exception {
        JsonNode refused = shell.recall("sync", "--json", "--root", "~/Dropbox/recall")
                .expect(1)
                .json();
        assertThat(refused.fieldNames()).toIterable().containsAll(SYNC_FIELDS);
        assertThat(refused.at("/errors/0/message").asText()).startsWith("REFUSED");

        assertThat(shell.recall("sync", "--scheduled", "soon", "--json")
                        .expect(2)
                        .json()
                        .at("/errors/0/message")
                        .asText())
                .contains("'soon' is not a length of time");
        assertThat(shell.recall("status", "--json", "--root", "~/unplugged")
                        .expect(1)
                        .json()
                        .get("root_source")
                        .asText())
                .isEqualTo("flag");
        assertThat(shell.recall("snyc").expect(2).err()).contains("--help");
        assertThat(home.folder()).isEmptyDirectory();
    }

    @Test
    void controlCodesInNamesNeverReachTheTerminal() throws Exception {
        home.write(".claude/a\u001b]0;title\u0007\u009b\u202e\nb.md", "x");

        for (String[] command : List.of(new String[] {"sync", "--verbose"}, new String[] {"log", "b.md", "--json"})) {
            assertThat(shell.recall(command).expect(0).out())
                    .contains("title")
                    .doesNotContain("\u001b", "\u0007", "\u009b", "\u202e", "\nb.md");
        }
    }

    @Test
    void secondWriterWaitsThenExits4WhileReadersGoOn() throws Exception {
        shell.recall("sync").expect(0);
        home.write("." + CHAT, "one\n");
        Shell.Running patient;
        try (FileChannel channel = FileChannel.open(archive.root().resolve("sync.lock"), StandardOpenOption.WRITE);
                FileLock lock = channel.lock()) {
            patient = shell.start(Shell.RECALL, "sync", "--wait", "5m");
            assertThat(shell.recall("sync", "--wait", "0.2s").expect(4).err()).contains("another run holds");
            shell.recall("status").expect(0);
            assertThat(lock.isValid()).isTrue();
            assertThat(archive.storedFiles()).isEmpty();
        }
        assertThat(patient.finish().expect(0).out()).contains("1 copied");
    }

    @Test
    void firstRunsThatStartTogetherMakeOneArchive() throws Exception {
        home.write("." + CHAT, "one\n");
        List<Shell.Running> runs = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            runs.add(shell.start(Shell.RECALL, "sync", "--wait", "2m"));
        }
        for (Shell.Running run : runs) {
            run.finish().expect(0);
        }

        assertThat(archive.root().resolve("machines").toFile().list()).hasSize(1);
        assertThat(archive.actions(CHAT)).containsExactly("copied");
    }

    @Test
    void unreadableFileAndPipeAffectThemselvesAlone() throws Exception {
        Needs.programs("mkfifo", "bash");
        String[] asOrdinaryUser = {};
        if (Needs.isRoot()) {
            Needs.programs("setpriv");
            asOrdinaryUser =
                    new String[] {"setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"};
        }
        home.write("." + CHAT, "kept\n");
        Result pipe = shell.script("mkfifo ~/.claude/pipe.jsonl; recall sync").expect(0);
        assertThat(pipe.err()).contains(".claude/pipe.jsonl: it is a pipe");

        home.append("." + CHAT, "more\n");
        home.write(".claude/locked.md", "file");
        home.write(".codex/sessions/rollout-1.jsonl", "in a locked folder");
        JsonNode partial = shell.script(
                        "chmod 0 ~/.claude/locked.md ~/.codex/sessions; recall sync --json", asOrdinaryUser)
                .expect(3)
                .json();
        assertThat(partial.get("errors").findValuesAsText("path"))
                .containsExactlyInAnyOrder(
                        home.path(".claude/locked.md").toString(),
                        home.path(".codex/sessions").toString());
        assertThat(partial.get("errors").findValuesAsText("message"))
                .allMatch(message -> message.contains("Permission denied"));
        assertThat(archive.texts(CHAT)).containsExactly("kept\nmore\n");

        assertThat(shell.script("chmod u+rx ~/.claude/locked.md ~/.codex/sessions; recall sync", asOrdinaryUser)
                        .expect(0)
                        .out())
                .contains("2 copied");
        archive.assertSound();

        home.write("theirs/work/projects/-p/1.jsonl", "behind a closed folder");
        shell.recall("config", "add", "source", "~/theirs/work").expect(0);
        String doctor = "chmod 0 ~/theirs; recall doctor || true; chmod 700 ~/theirs";
        assertThat(shell.script(doctor, asOrdinaryUser).expect(0).out())
                .containsPattern("FAIL +source.claude-work")
                .doesNotContain("chmod -R", "chown -R");
    }

    @Test
    void archiveOfFormat1StillOpensWholeAndGoesOn() throws Exception {
        Trees.copy(Needs.PROJECT.resolve("packaging/src/test/archives/format-1"), archive.root());
        List<JsonNode> ledger = archive.ledger();
        home.write("." + CHAT, "{\"turn\":\"rewritten\"}\n{\"turn\":\"after the upgrade\"}\n");

        JsonNode status = shell.recall("status", "--json").expect(0).json();
        assertThat(List.of("files", "versions", "only_here"))
                .map(field -> status.get(field).asInt())
                .containsExactly(4, 5, 1);
        assertThat(shell.recall("sync", "--json")
                        .expect(0)
                        .json()
                        .get("appended")
                        .asInt())
                .isEqualTo(1);
        assertThat(shell.recall("log", "--json").expect(0).json().get("runs")).hasSize(4);
        assertThat(archive.ledger()).startsWith(ledger.toArray(JsonNode[]::new));
        archive.assertSound();
    }

    @Test
    void archiveOfFormat2StillOpensWholeAndGoesOn() throws Exception {
        Trees.copy(Needs.PROJECT.resolve("packaging/src/test/archives/format-2"), archive.root());
        assertThat(archive.packedFiles()).extracting(Path::toString).anyMatch(file -> file.endsWith(".patch"));
        List<String> texts = archive.texts(CHAT);
        home.write("." + CHAT, texts.get(1) + "after the upgrade\n");

        assertThat(shell.recall("verify", "--json")
                        .expect(0)
                        .json()
                        .get("files")
                        .asInt())
                .isEqualTo(2);
        assertThat(shell.recall("sync", "--json")
                        .expect(0)
                        .json()
                        .get("appended")
                        .asInt())
                .isOne();
        shell.recall("unpack").expect(0);

        assertThat(archive.packedFiles()).isEmpty();
        assertThat(archive.texts(CHAT)).containsExactly(texts.get(0), texts.get(1) + "after the upgrade\n");
        archive.assertSound();
    }

    @Test
    void mistakesGetOnlyLikelyGuessesAndAnEmptyListIsNoError() throws Exception {
        assertThat(shell.recall("prune").expect(2).err())
                .contains("no command 'prune'", "Did you mean forget or pack?");
        assertThat(shell.recall("list", "--sinse", "3d").expect(2).err()).contains("Did you mean --since?");
        assertThat(shell.recall("migrate").expect(2).err()).doesNotContain("Did you mean");
        shell.recall("sync").expect(0);
        assertThat(shell.recall("list", "--deleted").expect(5).err()).startsWith("The last sync found no deleted");
    }

    @Test
    void helpLeadsWithTheDailyCommandsAndNamesEveryOther() throws Exception {
        String script = shell.recall("completion").expect(0).out();
        String[] commands = script.replaceFirst(
                        "(?s).*function _picocli_recall\\(\\).*?local commands=\"([^\"]+)\".*", "$1")
                .split(" ");

        assertThat(commands).hasSizeGreaterThan(40);
        assertThat(shell.recall("--help").expect(0).out()).containsSubsequence("Every day:", "search", "Now and then:");
        assertThat(shell.recall("--help").out().split("[\\s,]+")).contains(commands);
    }

    @Test
    void conversationThatWasRestoredForAMovedProjectGoesOnBeingResumedThere() throws Exception {
        home.write(
                ".claude/projects/-gone-shop/0f3a.jsonl",
                "{\"type\":\"user\",\"cwd\":\"/gone/shop\",\"message\":{\"content\":\"Hello\"}}\n");
        shell.script("""
                mkdir -p ~/my-code/my.shop ~/my; recall sync; rm -r ~/.claude/projects/*
                recall restore 0f3a --project ~/my-code/my.shop; recall sync
                """).expect(0);

        for (String command : List.of("restore", "brief")) {
            assertThat(shell.recall(command, "0f3a").expect(0).out())
                    .contains("cd " + home.path("my-code/my.shop").toRealPath() + " && claude --resume 0f3a");
        }
    }
}
