package pibmo.recall.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.doctor.Finding.Verdict;
import pibmo.recall.testing.Trees;
import pibmo.recall.testing.clients.WithTheClients;

class DoctorTest extends WithTheClients {
    private static final long GIB = 1L << 30;

    @BeforeEach
    void archiveAChat() throws IOException {
        laptop.write(CHAT, "one\n");
        laptop.sync();
    }

    @Test
    void onlyReadsAndGivesARemedyForAllThatIsNotOk() throws IOException {
        Files.write(laptop.root.database(), noise(5000, 1));
        var before = Trees.state(laptop.root.folder().getParent());

        assertThat(examine().findings())
                .allMatch(finding -> finding.remedy().isPresent() == (finding.verdict() != Verdict.OK));
        assertThat(check("database").message()).contains("is damaged");
        assertThat(check("schedule").remedy()).contains("/opt/recall install --root " + laptop.root.folder());
        assertThat(Trees.state(laptop.root.folder().getParent())).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 120, OK, 2 hours ago",
        "1, 121, WARN, 2 hours ago",
        "1, 1440, WARN, 24 hours ago",
        "1, 1441, FAIL, 24 hours ago",
        "24, 2880, OK, 2 days ago",
        "24, 4320, WARN, 3 days ago",
        "24, 4321, FAIL, 3 days ago",
        "1, -180, WARN, 3 hours in the future"
    })
    void ageIsJudgedByTheInterval(int intervalHours, int minutes, Verdict verdict, String words) {
        Age age = new Age(Duration.ofMinutes(minutes), Duration.ofHours(intervalHours));

        assertThat(age.verdict()).isEqualTo(verdict);
        assertThat(age.words()).contains(words);
    }

    @Test
    void manualRunCannotHideADeadTimer() {
        laptop.sync("scheduled");
        assertThat(HeartbeatCheck.staleness(laptop.host(), laptop.root)).isEmpty();
        laptop.pass(Duration.ofDays(2));
        assertThat(check("heartbeat").verdict()).isEqualTo(Verdict.FAIL);
        assertThat(examine().fleet().orElseThrow().machines())
                .singleElement()
                .extracting(machine -> machine.toJson(laptop.host().clock()).get("heartbeat_age_seconds"))
                .isEqualTo(Duration.ofDays(2).toSeconds());
        laptop.sync();

        assertThat(check("heartbeat").verdict()).isEqualTo(Verdict.OK);
        assertThat(check("scheduled_runs").verdict()).isEqualTo(Verdict.FAIL);
        assertThat(HeartbeatCheck.staleness(laptop.host(), laptop.root).orElseThrow())
                .contains("last scheduled sync that succeeded was 2 days ago");
    }

    @Test
    void fileThatKeepsFailingIsNamedButADeferredForkIsNot() throws IOException {
        laptop.write("claude/big.bin", noise(30 << 20, 1));
        laptop.sync();
        laptop.write("claude/big.bin", noise(30 << 20, 2));
        laptop.write("codex/history.jsonl", "cannot be stored");
        Files.writeString(archive.raw("codex"), "a file in the way");
        Files.writeString(archive.subtree().resolve("odd"), "and another");
        laptop.sync();
        assertThat(check("last_run").verdict()).isEqualTo(Verdict.FAIL);
        assertThat(check("waiting").verdict()).isEqualTo(Verdict.OK);
        laptop.pass(Duration.ofMinutes(121));
        laptop.sync();

        assertThat(check("waiting").message())
                .isEqualTo("1 file could not be kept for more than 2 hours: codex/history.jsonl");
    }

    @Test
    void growthLeavesOutTheFirstRunAndNamesTheWorstFiles() throws IOException {
        laptop.write("codex/history.jsonl", "a");
        laptop.pass(Duration.ofDays(1));
        laptop.sync();
        laptop.append(CHAT, "x".repeat(2047));
        laptop.write("codex/history.jsonl", "b".repeat(4096));
        laptop.pass(Duration.ofDays(1));
        laptop.sync();

        assertThat(check("free_space").message()).endsWith("at the recent 3.0 KiB a day");
        assertThat(check("growth").message()).endsWith(": codex/history.jsonl (4.0 KiB), " + CHAT + " (2.0 KiB)");
        laptop.pass(Duration.ofDays(16));
        assertThat(check("growth").message()).startsWith("no file has grown");
    }

    @ParameterizedTest
    @CsvSource({
        "100, 1, OK, about 100 days",
        "20, 1, WARN, about 20 days",
        "1.5, 1, FAIL, about 1 day",
        "0.5, 0, WARN, too little recent growth",
        "0.01, 0, FAIL, 10.2 MiB free"
    })
    void freeSpaceIsJudgedInDays(double freeGib, long gibPerDay, Verdict verdict, String words) {
        Finding finding =
                CatalogChecks.freeSpace(new Remedies("recall", laptop.root), (long) (freeGib * GIB), gibPerDay * GIB);

        assertThat(finding.verdict()).isEqualTo(verdict);
        assertThat(finding.message()).contains(words);
        assertThat(finding.remedy()
                        .filter(line -> line.startsWith("recall pack --root"))
                        .isPresent())
                .isEqualTo(verdict != Verdict.OK);
    }

    @ParameterizedTest
    @CsvSource({"rwx------, OK", "rwxr-xr-x, WARN", "rwxrwx---, FAIL"})
    void rootMustBePrivate(String mode, Verdict verdict) throws IOException {
        Files.setPosixFilePermissions(laptop.root.folder(), PosixFilePermissions.fromString(mode));

        assertThat(check("permissions").verdict()).isEqualTo(verdict);
    }

    @Test
    void forceIsRememberedAndARootThatBecameSyncedFails() throws IOException {
        Files.createDirectory(laptop.root.folder().resolveSibling(".stfolder"));
        assertThat(check("placement").verdict()).isEqualTo(Verdict.FAIL);
        Trees.delete(laptop.root.folder());
        laptop.sync("force");

        assertThat(check("placement").verdict()).isEqualTo(Verdict.WARN);
        assertThat(check("placement").message()).contains("--force", "Syncthing");
    }

    @Test
    void deletedStoredFilesFailUntilTheyAreMended() throws Exception {
        laptop.letStatsAge();
        laptop.sync();
        Trees.delete(archive.raw(""));
        assertThat(check("stored_files").message())
                .isEqualTo("1 stored file missing or cut short, such as raw/" + CHAT);

        assertThat(laptop.counts()).isEqualTo("1 mended");
        assertThat(check("stored_files").verdict()).isEqualTo(Verdict.OK);
    }

    @Test
    void movedFolderThatNoRunHasSeenFails() throws IOException {
        laptop.home.write("work/projects/-p/1.jsonl", "not kept");
        laptop.environment.put("CLAUDE_CONFIG_DIR", "~/work");
        assertThat(check("source.claude-work").verdict()).isEqualTo(Verdict.FAIL);
        laptop.sync();

        assertThat(check("source.claude-work").verdict()).isEqualTo(Verdict.OK);
    }

    @Test
    void damagedHeartbeatIsNamed() throws IOException {
        Files.writeString(archive.subtree().resolve("heartbeat.json"), "{");

        assertThat(HeartbeatCheck.staleness(laptop.host(), laptop.root).orElseThrow())
                .contains("heartbeat.json, is missing or damaged");
    }

    @Test
    void brokenSettingsAreAFindingWithTheirLine() throws IOException {
        Files.writeString(laptop.root.configFile(), "{\n\"program\" \"recall\"}");

        assertThat(check("root").message()).contains("line 2");
        assertThat(examine().isHealthy()).isFalse();
    }

    @Test
    void linkToTranscriptsOutsideIsNamedUntilTheyAreASource() throws IOException {
        laptop.home.write("elsewhere/1.jsonl", "not kept");
        laptop.home.write("skill/SKILL.md", "no transcript");
        laptop.home.link(".claude/projects/-moved", "../../elsewhere");
        laptop.home.link(".claude/skills/one", "../../skill");
        assertThat(check("links.claude").remedy().orElseThrow())
                .contains("config add source " + laptop.home.path("elsewhere") + " --client claude")
                .doesNotContain("skill");

        laptop.edit((edits, config) -> edits.addSource(config, "~/elsewhere", Optional.of("claude"), Optional.empty()));
        assertThat(examine().findings()).noneMatch(finding -> finding.id().startsWith("links"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            claude | {}                                                                | OK   | Claude deletes after 30 days; 0
            claude | \uFEFF{"cleanupPeriodDays": 99999}                                | OK   | after 99,999 days
            claude | {"cleanupPeriodDays": 3650,}                                      | WARN | expect it to delete after 30 days
            claude | {"cleanupPeriodDays": 0}                                          | FAIL | retention is 0
            claude | {"cleanupPeriodDays": "long"}                                     | WARN | must be a whole number
            gemini | {"general": {}} // as Gemini allows                               | OK   | Gemini deletes after 30 days
            gemini | {"general": {"sessionRetention": {"enabled": false}}}             | OK   | does not delete
            gemini | {"general": {"sessionRetention": {"maxAge": "2w", "maxCount": 5}}} | OK  | 14 days, or beyond 5 conversations
            gemini | {"general": {"sessionRetention": {"maxAge": "2h"}}}               | WARN | one missed run
            codex  | {}                                                                | OK   | Codex does not delete
            """)
    void retentionIsReadFromEachClientsSettings(String client, String settings, Verdict verdict, String words)
            throws IOException {
        laptop.write(client + "/settings.json", settings);

        assertThat(check("retention." + client).verdict()).isEqualTo(verdict);
        assertThat(check("retention." + client).message()).contains(words);
    }

    @Test
    void conversationThatWasOnlyMovedOrCompressedIsNotOnlyHere() throws IOException {
        String rollout = "rollout-2026-03-10T09-00-00-01a2ab7d-238e-7df0-ac91-85867acf48d";
        List<String> goes = List.of(
                "codex/sessions/2026/" + rollout + "1.jsonl",
                "codex/sessions/2026/" + rollout + "2.jsonl",
                "codex/sessions/2026/" + rollout + "2_01a2.jsonl",
                "claude/projects/-p/moved.jsonl",
                "claude/projects/-p/1/subagents/agent-1.jsonl");
        for (String file : goes) {
            laptop.write(file, "turns");
        }
        laptop.sync();
        laptop.delete("codex/sessions");
        laptop.delete("claude/projects");
        laptop.write("codex/archived_sessions/" + rollout + "1.jsonl.zst", "packed");
        laptop.write("claude/projects/-q/moved.jsonl", "turns");
        laptop.sync();

        // One of them is the subagent's, whose parent was never kept.
        assertThat(check("retention.claude").message())
                .isEqualTo("Claude deletes after 30 days; 2 conversations now exist only here");
        assertThat(check("retention.codex").message()).contains("; 1 conversation now");
    }

    private Diagnosis examine() {
        return Doctor.examine(
                laptop.host(),
                Path.of("/opt/recall"),
                Optional.of(laptop.root.folder().toString()),
                List.of());
    }

    private Finding check(String id) {
        return examine().findings().stream()
                .filter(finding -> finding.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void largeFolderThatNoRuleKnowsIsNamedUntilARuleDecides() throws IOException {
        laptop.sync();
        try (RandomAccessFile model =
                new RandomAccessFile(laptop.write("gemini/voices/v2/model", "").toFile(), "rw")) {
            model.setLength(101_000_000);
        }

        assertThat(check("unknown.gemini").message()).contains(laptop.home.path(".gemini/voices") + " (96.3 MiB)");
        assertThat(check("unknown.gemini").remedy().orElseThrow())
                .contains("config add exclusion gemini/voices --root ");

        laptop.edit((edits, config) -> edits.addInclusion(config, "gemini/voices"));
        assertThat(examine().findings()).noneMatch(finding -> finding.id().startsWith("unknown."));
    }
}
