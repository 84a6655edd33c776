package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import pibmo.recall.testing.ArchiveReader;
import pibmo.recall.testing.ScratchHome;

@Tag("external")
class RealSchedulersIT extends InAShell {
    private static final Path SCRIPTS = Needs.PROJECT.resolve("packaging/src/test/scripts");
    private static final String AWKWARD = "it's 100% $HOME \"q\" & <b> Bücher";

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
                        "Proved: a run started by systemd",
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

    /** The stand-in does what launchd does with the plist: parses it, and starts its program with its variables alone. */
    @Test
    void plistParsesAndItsArgumentsArriveIntact() throws Exception {
        Needs.programs("python3");
        shell.standIn("launchctl", """
                case $1 in
                    print) case $2 in */com.pibmo.recall) [ -f loaded ] ;; esac ;;
                    bootstrap) cp "$3" loaded ;;
                    kickstart) python3 -c '
                import plistlib, subprocess
                job = plistlib.load(open("loaded", "rb"))
                assert job["RunAtLoad"] is True and job["StartCalendarInterval"] == [{"Minute": 0}], job
                subprocess.Popen(job["ProgramArguments"], env=job["EnvironmentVariables"],
                                 stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)' ;;
                esac
                """);
        ScratchHome awkward = new ScratchHome(shell.scratch.resolve(AWKWARD));
        shell.environment.put("HOME", awkward.folder().toString());

        assertThat(shell.recall("install", "--scheduler", "launchd", "--root", "~/" + AWKWARD)
                        .expect(0)
                        .out())
                .contains("Proved: a run started by launchd");
        assertThat(new ArchiveReader(awkward.path(AWKWARD))
                        .heartbeat()
                        .get("interval_seconds")
                        .asInt())
                .isEqualTo(3600);
        assertThat(shell.recall("doctor").expect(0).out()).contains("launchd runs the sync every 1h");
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
