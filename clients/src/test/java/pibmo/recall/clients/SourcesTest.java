package pibmo.recall.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.report.Status;
import pibmo.recall.agent.report.Totals;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.SourceSetting;
import pibmo.recall.agent.sync.Report;
import pibmo.recall.testing.clients.WithTheClients;

class SourcesTest extends WithTheClients {
    @Test
    void noClientAtAllIsNoError() {
        Report report = laptop.sync();

        assertThat(report.run().outcome()).isEqualTo(Outcome.OK);
        assertThat(report.warnings()).isEmpty();
    }

    @Test
    void movedFolderIsRememberedOnceItHasItsLayout() throws IOException {
        laptop.home.write(".claude-work/notes.md", "not yet a client's folder");
        laptop.home.write("Other Place/.gemini/tmp/p/logs.json", "[]");
        laptop.environment.put("CLAUDE_CONFIG_DIR", "~/.claude-work/");
        laptop.environment.put(
                "GEMINI_CLI_HOME", laptop.home.path("Other Place").toString());
        laptop.environment.put("CODEX_HOME", laptop.home.path(".codex").toString());
        assertThat(laptop.counts()).isEqualTo("1 copied");
        laptop.home.write(".claude-work/projects/-p/a.jsonl", "one");
        laptop.home.write(".claude-work/.claude.json", "token");
        laptop.sync();

        laptop.environment.keySet().retainAll(Set.of("HOME"));
        laptop.home.append(".claude-work/projects/-p/a.jsonl", "two");
        assertThat(laptop.counts("scheduled")).isEqualTo("1 appended, 2 unchanged, 1 excluded");
        assertThat(ConfigFile.read(laptop.root).sources())
                .extracting(SourceSetting::name)
                .containsExactly("claude", "codex", "gemini", "gemini-other-place", "claude-work");

        laptop.home.delete(".claude-work");
        Report report = laptop.sync();
        assertThat(report.run().outcome()).isEqualTo(Outcome.OK);
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("recall config remove source claude-work"));
    }

    @Test
    void homeIsNeverASource() throws IOException {
        laptop.home.write("projects/private.txt", "not a client's");
        laptop.environment.put("CLAUDE_CONFIG_DIR", laptop.home.folder().toString());
        laptop.home.link(".codex", laptop.home.folder());
        laptop.environment.put("GEMINI_CLI_HOME", "");
        Report report = laptop.sync();

        assertThat(report.run().errors()).singleElement().asString().contains(".codex", "home folder");
        assertThat(archive.storedFiles()).isEmpty();
    }

    @Test
    void variableThatNamesHomeGetsAWarning() throws IOException {
        laptop.home.write("projects/private.txt", "not a client's");
        laptop.environment.put("CLAUDE_CONFIG_DIR", "~");

        assertThat(laptop.sync().warnings()).anyMatch(warning -> warning.startsWith("CLAUDE_CONFIG_DIR"));
        assertThat(archive.storedFiles()).isEmpty();
    }

    @Test
    void removedSourceStaysRemovedUntilItIsAddedAgain() throws IOException {
        laptop.home.write("cx/sessions/rollout-1.jsonl", "one");
        laptop.environment.put("CODEX_HOME", "~/cx");
        laptop.sync();
        laptop.edit((edits, config) -> edits.removeSource(config, "~/cx"));
        laptop.home.append("cx/sessions/rollout-1.jsonl", "two");
        assertThat(laptop.counts()).isEmpty();

        laptop.edit((edits, config) -> edits.addSource(config, "codex-cx", Optional.empty(), Optional.empty()));
        assertThat(laptop.counts()).isEqualTo("1 appended");
    }

    @Test
    void sourceInsideAnotherIsKeptOnceUnderItsOwnRules() throws IOException {
        laptop.write("claude/inner/sessions/rollout-1.jsonl", "one");
        laptop.write("claude/inner/shell_snapshots/env.sh", "secret");
        laptop.environment.put("CODEX_HOME", "~/.claude/inner");
        laptop.sync();

        assertThat(archive.storedFiles()).containsExactly(archive.raw("codex-inner/sessions/rollout-1.jsonl"));
    }

    @Test
    void linksAreRecordedAndNotFollowed() throws IOException {
        laptop.home.write("private/key", "secret");
        laptop.home.link(".claude/skills/folder", laptop.home.path("private"));
        laptop.home.link(".claude/projects/-p/file.jsonl", "../../../private/key");
        laptop.home.link(".claude/loop", "loop");
        Report report = laptop.sync();
        assertThat(report.run().outcome()).isEqualTo(Outcome.OK);
        assertThat(report.warnings())
                .hasSize(2)
                .anyMatch(warning -> warning.contains(".claude/loop is a link that leads round in a loop"))
                .anyMatch(warning -> warning.contains("file.jsonl is a link among the transcripts"));
        laptop.delete("claude/loop");
        laptop.sync("rescan");

        assertThat(archive.storedFiles()).isEmpty();
        assertThat(archive.linesAbout("claude/projects/-p/file.jsonl"))
                .extracting(line -> line.get("target").asText())
                .containsExactly("../../../private/key");
        assertThat(archive.actions("claude/loop")).containsExactly("linked", "vanished");
    }

    @Test
    void sourceFolderAndTranscriptFolderAreFollowed() throws IOException {
        laptop.home.write("disk/projects/-p/a.jsonl", "claude");
        laptop.home.write("dotfiles/codex/history.jsonl", "codex");
        laptop.home.link(".claude/projects", "../disk/projects");
        laptop.home.link(".codex", "dotfiles/codex");

        assertThat(laptop.counts()).isEqualTo("2 copied");
        assertThat(archive.raw("claude/projects/-p/a.jsonl")).hasContent("claude");
        assertThat(archive.raw("codex/history.jsonl")).hasContent("codex");
    }

    @ParameterizedTest
    @CsvSource({
        "projects, loop",
        "., loop",
        ".., loop",
        "/, loop",
        "../unplugged, no folder at",
        "../../archive, overlaps"
    })
    void transcriptLinkThatLeadsAstrayIsNamedAndAffectsNothingElse(String target, String cause) throws IOException {
        laptop.write("claude/history.jsonl", "kept");
        laptop.home.link(".claude/projects", target);
        Report report = laptop.sync();

        assertThat(report.warnings() + " " + report.run().errors()).contains(".claude/projects", cause);
        assertThat(archive.storedFiles()).containsExactly(archive.raw("claude/history.jsonl"));
    }

    @ParameterizedTest
    @CsvSource({".claude, disk", ".claude/projects, disk/projects"})
    void unpluggedDiskBehindALinkIsAFailureAndNoVanishing(String link, String target) throws IOException {
        laptop.home.write("disk/projects/-home-dev-shop/0f3a.jsonl", "one");
        laptop.home.link(link, laptop.home.path(target));
        laptop.sync();
        laptop.home.delete("disk");

        assertThat(laptop.sync().run().errors()).singleElement().asString().contains("Connect its disk");
        assertThat(archive.actions(CHAT)).containsExactly("copied");
    }

    @Test
    void sourceThatCannotBeListedIsAnErrorAndNothingCountsAsVanished() throws IOException {
        laptop.write(CHAT, "one");
        laptop.sync();
        laptop.delete("claude");
        laptop.home.link(".claude", ".claude");
        laptop.write("codex/history.jsonl", "kept");
        laptop.pass(Duration.ofHours(1));
        Run run = laptop.sync().run();

        assertThat(run.outcome()).isEqualTo(Outcome.PARTIAL);
        assertThat(run.errors().get(0).message()).contains(".claude", "Too many levels of symbolic links");
        assertThat(run.count(Count.COPIED)).isEqualTo(1);
        assertThat(archive.actions(CHAT)).containsExactly("copied");
        assertThat(archive.heartbeat().get("last_run").asText()).isEqualTo("2026-03-10T10:00:00Z");
        assertThat(archive.heartbeat().get("last_success").asText()).isEqualTo("2026-03-10T09:00:00Z");
    }

    @Test
    void excludingAnArchivedFileStopsItButIsNoVanishing() throws IOException {
        laptop.write(CHAT, "one");
        laptop.sync();
        laptop.edit((edits, config) -> edits.addExclusions(config, List.of("*-shop")));
        laptop.append(CHAT, "private");

        assertThat(laptop.counts()).isEqualTo("1 excluded");
        assertThat(archive.texts(CHAT)).containsExactly("one");
        assertThat(archive.actions(CHAT)).containsExactly("copied");
    }

    @Test
    void statusCountsWhatOnlyTheArchiveStillHas() throws IOException {
        laptop.write(CHAT, "one");
        laptop.write("claude/notes.md", "a");
        laptop.write("codex/history.jsonl", "stays");
        laptop.sync();
        laptop.write(CHAT, "fork");
        laptop.sync();
        laptop.delete("claude");

        assertThat(laptop.sync().warnings()).anyMatch(warning -> warning.contains(".claude is gone"));
        assertThat(Status.of(laptop.known(), laptop.root).total()).isEqualTo(new Totals(3, 2, 4, 13, 2, 1));
    }
}
