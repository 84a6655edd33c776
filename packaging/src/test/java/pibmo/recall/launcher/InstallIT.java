package pibmo.recall.launcher;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.Trees;

/** Installing where no real scheduler can be found. */
@Tag("external")
class InstallIT extends InAShell {
    @BeforeEach
    void haveAChat() throws IOException {
        home.write("." + CHAT, "one\n");
    }

    @Test
    void refusalsAndDryRunsWriteNothing() throws Exception {
        var before = Trees.state(home.folder());

        assertThat(shell.recall("install", "--root", "~/Dropbox/recall")
                        .expect(1)
                        .err())
                .startsWith("REFUSED");
        assertThat(shell.recall("install", "--scheduler", "cron").expect(1).err())
                .contains("cannot use cron here");
        assertThat(shell.recall("install", "--exclude", "misspelt").expect(1).err())
                .contains("matches nothing");
        assertThat(shell.recall("install", "--dry-run", "--scheduler", "systemd", "--root", "~/r")
                        .expect(0)
                        .out())
                .contains(
                        "claude: 1 file, 4 B",
                        " sync --root " + home.path("r") + " --index --scheduled 1h\n",
                        "OnCalendar=hourly");
        assertThat(Trees.state(home.folder())).isEqualTo(before);
    }

    @Test
    void installUpgradeDuringASyncAndUninstall() throws Exception {
        Path foreign = home.write(".local/bin/rootcheck", "another program");
        Path copy = shell.scratch.resolve("download");
        shell.run("/bin/cp", "-R", Shell.DISTRIBUTION.toString(), copy.toString())
                .expect(0);
        Result first = shell.run(copy + "/bin/recall", "install", "--root", "~/Dropbox/a", "--force", "--every", "15m")
                .expect(0);
        assertThat(first.err())
                .contains("placeholders", foreign + " is not Recall's", "NOTHING IS SCHEDULED")
                .endsWith("export PATH=\"$HOME/.local/bin:$PATH\"\n");
        assertThat(first.out()).containsSubsequence("Next:", "recall search", "recall connect");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home.path(".config/pibmo/recall-root"))))
                .isEqualTo("rw-------");

        String installed = home.path(".local/bin/recall").toString();
        Path oldRelease = home.path(".local/lib/pibmo/recall/current").toRealPath();
        Files.writeString(copy.resolve("lib/NEWS"), "a newer release");
        try (FileChannel sync = FileChannel.open(home.path("Dropbox/a/sync.lock"), StandardOpenOption.WRITE);
                FileLock held = sync.lock()) {
            JsonNode again = shell.run(copy + "/bin/recall", "install", "--json", "--wait", "0")
                    .expect(0)
                    .json();
            assertThat(again.get("interval_seconds").asInt()).isEqualTo(900);
            assertThat(again.get("root").asText())
                    .isEqualTo(home.path("Dropbox/a").toString());
            assertThat(held.isValid()).isTrue();
        }
        assertThat(home.path(".local/lib/pibmo/recall/current/lib/NEWS")).exists();
        assertThat(oldRelease.resolve("lib/recall.jar")).exists();

        Trees.delete(copy);
        shell.environment.put("RECALL_JAVA_OPTS", "-XshowSettings:properties");
        assertThat(shell.run(installed, "sync").expect(0).err())
                .contains("java.home = " + home.path(".local/lib/pibmo/recall/releases"));
        shell.environment.remove("RECALL_JAVA_OPTS");
        assertThat(shell.run(installed, "doctor").expect(1).out())
                .containsPattern("(?s)^FAIL +schedule .*WARN +placement +accepted with --force")
                .contains("Run: " + installed + " install", "To do: Move ", "checks passed, which --verbose lists")
                .doesNotContain("\nok ", "/releases/", "# ");

        var kept = Trees.state(home.path("Dropbox"));
        assertThat(shell.run(installed, "uninstall").expect(0).out()).contains("The archive stays");
        assertThat(Trees.state(home.path("Dropbox"))).isEqualTo(kept);
        assertThat(Trees.state(home.path(".local")).keySet())
                .filteredOn(path -> !Files.isDirectory(path, NOFOLLOW_LINKS))
                .containsExactly(foreign);
        assertThat(foreign).hasContent("another program");
        assertThat(home.path(".config/pibmo")).doesNotExist();
    }

    @Test
    void installingAgainMendsTheProgramKeepsTheRulesAndHidesNoDeadCron() throws Exception {
        Path crontab = shell.standIn("crontab", "if [ \"$1\" = - ]; then cat >table; else touch table; cat table; fi");
        home.write(".claude/projects/-secret/1.jsonl", "must stay out");
        shell.recall("install", "--scheduler", "cron", "--root", "~/a", "--exclude", "*-secret")
                .expect(0);
        Path record = home.path(".config/pibmo/recall-install.json");
        Files.writeString(record, Files.readString(record).replaceAll("\"20\\d\\d-", "\"2020-"));
        Path jar = home.path(".local/lib/pibmo/recall/current/lib/recall.jar");
        Files.write(jar, new byte[(int) Files.size(jar)]);
        assertThat(shell.recall("doctor").expect(1).out()).containsPattern("FAIL +program .*recall.jar");

        shell.recall("install").expect(0);
        assertThat(shell.recall("doctor", "--verbose").expect(1).out())
                .containsPattern("(?s)^FAIL +scheduled_runs.*ok +program");

        Files.delete(crontab);
        assertThat(shell.recall("install", "--scheduler", "none", "--root", "~/b")
                        .expect(0)
                        .err())
                .contains("crontab -e");
        ArchiveInspector second = new ArchiveInspector(home.path("b"));
        assertThat(second.storedFiles()).containsExactly(second.raw(CHAT));
        home.delete(".config/pibmo/recall-root");
        assertThat(shell.recall("status").err()).contains("your archive is at " + home.path("b"));
    }

    @Test
    void staleHeartbeatGetsOneLineFromCommandsThatPeopleRun() throws Exception {
        shell.recall("sync").expect(0);
        assertThat(shell.recall("log").err()).isEmpty();
        Path heartbeat = archive.subtree().resolve("heartbeat.json");
        Files.writeString(heartbeat, Files.readString(heartbeat).replaceAll("\"20\\d\\d-", "\"2020-"));

        assertThat(shell.recall("config", "--json").expect(0).err().lines())
                .singleElement()
                .asString()
                .contains("last full sync was", "recall doctor");
        JsonNode doctor = shell.recall("doctor", "--json").expect(1).json();
        assertThat(doctor.get("healthy").asBoolean()).isFalse();
        assertThat(doctor.get("checks"))
                .allMatch(
                        check -> check.has("id") && check.has("status") && check.has("message") && check.has("remedy"));
        assertThat(doctor.at("/machines/0/heartbeat_age_seconds").asLong()).isGreaterThan(86_400);
    }
}
