package pibmo.recall.agent.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.testing.OnALaptop;
import pibmo.recall.testing.Trees;

class HookSpoolTest extends OnALaptop {
    @BeforeEach
    void createTheArchive() {
        laptop.sync();
    }

    @Test
    void hookKeepsItsTranscriptWithItsSubagentsAndNothingElse() throws Exception {
        String beat = archive.heartbeat().toString();
        laptop.write(CHAT, "one\n");
        laptop.write(CHAT.replace(".jsonl", "/subagents/agent-1.jsonl"), "sub\n");
        laptop.write(CHAT.replace("0f3a", "other"), "other\n");
        laptop.pass(Duration.ofHours(1));

        assertThat(spool(CHAT)).isTrue();
        assertThat(finish()).isEqualTo(Outcome.OK);

        assertThat(archive.storedFiles())
                .map(file -> file.getFileName().toString())
                .containsExactlyInAnyOrder("0f3a.jsonl", "agent-1.jsonl");
        assertThat(archive.heartbeat()).hasToString(beat);
        assertThat(laptop.root.folder().resolve("held")).isEmptyDirectory();
        archive.assertSound();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 17 * 1024 * 1024})
    void heldTurnsOutliveACompactionAndAnySyncTakesThem(int size) throws Exception {
        String before = "x".repeat(size);
        laptop.write(CHAT, before);
        spool(CHAT);
        laptop.delete(CHAT);
        laptop.write(CHAT, "summary\n");

        laptop.counts();

        assertThat(archive.canReadBack(CHAT, before.getBytes(UTF_8))).isTrue();
        assertThat(archive.actions(CHAT)).containsExactly("copied", "forked");
    }

    @Test
    void transcriptThatIsDeletedAtOnceIsKeptAndKnownToBeGone() throws Exception {
        laptop.write(CHAT, "one\n");
        spool(CHAT);
        laptop.delete(CHAT);

        finish();

        assertThat(archive.actions(CHAT)).containsExactly("copied", "vanished");
    }

    @Test
    void heldStateThatTheArchiveHasPassedIsNoRegression() throws Exception {
        laptop.write(CHAT, "one\ntwo\n");
        laptop.sync();
        laptop.write(CHAT, "one\n");
        spool(CHAT);
        laptop.append(CHAT, "two\n");

        finish();

        assertThat(archive.actions(CHAT)).containsExactly("copied");
    }

    @Test
    void burstHoldsOneCopy() throws Exception {
        laptop.write(CHAT, "one\n");

        spool(CHAT);
        spool(CHAT);

        assertThat(Trees.files(laptop.root.folder().resolve("held")))
                .as("the bytes and their note")
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "claude/.credentials.json",
                "ssh/id.jsonl",
                "claude/projects/-secret/a.jsonl",
                "claude/projects/-shop/link.jsonl",
                "claude/projects/-linked/id.jsonl"
            })
    void hookObeysTheRules(String file) throws Exception {
        laptop.write("claude/.credentials.json", "token");
        Path outside = laptop.write("ssh/id.jsonl", "key");
        laptop.write("claude/projects/-secret/a.jsonl", "private");
        laptop.home.link(".claude/projects/-shop/link.jsonl", outside);
        laptop.home.link(".claude/projects/-linked", outside.getParent());
        laptop.edit((edits, config) -> edits.addExclusions(config, List.of("-secret")));

        assertThat(spool(file)).isFalse();
        assertThat(laptop.root.folder().resolve("held")).doesNotExist();
    }

    private boolean spool(String file) throws IOException {
        return new HookSpool(laptop.root).take(laptop.known(), laptop.home.path("." + file));
    }

    private Outcome finish() throws IOException {
        return HookRun.run(laptop.known(), laptop.root, new Listener() {});
    }
}
