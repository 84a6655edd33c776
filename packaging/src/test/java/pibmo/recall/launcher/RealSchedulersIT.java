package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("external")
class RealSchedulersIT extends InAShell {
    private static final Path SCRIPTS = Needs.PROJECT.resolve("packaging/src/test/scripts");

    @BeforeEach
    void nameTheTools() {
        shell.environment.put("SCRIPTS", SCRIPTS.toString());
        shell.environment.put("DISTRIBUTION", Shell.DISTRIBUTION.toString());
    }

    @Test
    void systemdTimerArchivesAndEachRemedyMendsItsFault() throws Exception {
        Needs.root();
        Needs.programs("systemctl", "jq");
        shell.environment.put(
                "WRAPPER", Needs.shared("tools/linux/with-systemd-user").toString());
        Result result = shell.script("""
                        chmod 755 .; cp -R "$DISTRIBUTION" recall; cp "$SCRIPTS/systemd.sh" .; chmod -R a+rX recall systemd.sh
                        UNITS=pibmo-recall.service "$WRAPPER" bash "$PWD/systemd.sh" "$PWD/recall"
                        """).expect(0);

        assertThat(result.out())
                .containsSubsequence(
                        "The schedule works: systemd started",
                        "mended schedule",
                        "mended schedule_root",
                        "mended program",
                        "mended heartbeat",
                        "mended scheduled_runs",
                        "mended source.claude",
                        "mended root",
                        "the archive stays");
    }

    @Test
    void cronLineRunsUnderARealCron() throws Exception {
        Needs.root();
        shell.environment.put("CRON", Needs.folderIn("RECALL_TEST_CRON").toString());
        shell.environment.put("SANDBOX", Needs.shared("tools/linux/sandbox.inc").toString());

        assertThat(shell.script("\"$SCRIPTS/cron.sh\"").expect(0).out())
                .containsSubsequence(
                        "with cron", "seen only by cron", "cron runs the sync every 1m", "the table is as it was");
    }

    @Test
    void onATerminalInstallProposesARootAndShowsWhatItWouldKeep() throws Exception {
        Needs.programs("script");
        home.write("." + CHAT, "one\n");
        String install = " | script -qec 'recall install --scheduler none' /dev/null";

        assertThat(shell.script("printf '\\nn\\n'" + install).expect(1).out())
                .containsSubsequence(
                        "Keep the archive in [" + archive.root() + "]",
                        "claude: 1 file, 4 B",
                        "Go on?",
                        "nothing was written");
        assertThat(home.path(".local")).doesNotExist();
        assertThat(shell.script("printf '~/mine\\ny\\n'" + install).expect(0).out())
                .contains("Created the archive at " + home.path("mine"));
    }

    @Test
    void flaglessCommandsFindThePinAndNameEachKindThatIsUntrusted() throws Exception {
        Needs.root();
        shell.recall("install", "--scheduler", "none", "--root", "~/pinned").expect(0);
        assertThat(shell.script("cd /; recall status --json")
                        .json()
                        .get("root_source")
                        .asText())
                .isEqualTo("pinned");
        Map<String, String> breakages = Map.of(
                "echo pinned >$pin", "not an absolute path",
                "echo ~/nowhere >$pin", "does not exist",
                "echo $pin >$pin", "is not a folder",
                "chmod g+w ~/pinned", "writable by group or others",
                "chown 54321 ~/pinned", "belongs to another user",
                "chmod o+w ${pin%/*}", "pibmo is writable");
        String reset =
                "pin=~/.config/pibmo/recall-root; echo ~/pinned >$pin; chown 0 ~/pinned; chmod 700 ~/pinned ${pin%/*}; ";
        for (Map.Entry<String, String> breakage : breakages.entrySet()) {
            Result status = shell.script(reset + breakage.getKey() + "; recall status --json")
                    .expect(0);

            assertThat(status.json().get("root_source").asText()).isEqualTo("default");
            assertThat(status.err().lines()).singleElement().asString().contains(breakage.getValue());
            shell.recall("sync").expect(1);
            assertThat(archive.root()).doesNotExist();
        }
    }
}
