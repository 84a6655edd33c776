package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.ScratchHome;
import pibmo.recall.testing.Trees;

/** What macOS does differently, played by stand-ins. */
@Tag("external")
class MacOsIT extends InAShell {
    private static final String AWKWARD = "it's 100% $HOME \"q\" & <b> Bücher";

    private Path launchd;
    private Path shared;

    @BeforeEach
    void haveLaunchd() throws IOException {
        Needs.programs("python3", "strace");
        Path script = Needs.PROJECT.resolve("packaging/src/test/scripts/launchctl.py");
        launchd = shell.standIn("launchctl", "exec python3 '" + script + "' \"$@\"")
                .getParent();
        shared = shell.scratch.resolve("shared");
        home.write("." + CHAT, "one\n");
    }

    @AfterEach
    void endTheJob() throws Exception {
        shell.run(launchd + "/launchctl", "bootout", "job");
    }

    @Test
    void plistParsesAndItsArgumentsArriveIntact() throws Exception {
        ScratchHome awkward = new ScratchHome(shell.scratch.resolve(AWKWARD));
        shell.environment.put("HOME", awkward.folder().toString());

        assertThat(shell.recall("install", "--scheduler", "launchd", "--root", "~/" + AWKWARD)
                        .expect(0)
                        .out())
                .contains("The schedule works: launchd started");
        assertThat(new ArchiveInspector(awkward.path(AWKWARD))
                        .heartbeat()
                        .get("interval_seconds")
                        .asInt())
                .isEqualTo(3600);
        assertThat(shell.recall("doctor", "--verbose").expect(0).out()).contains("launchd runs the sync every 1h");
        assertThat(launchd.resolve("loaded")).content().containsPattern("<key>AbandonProcessGroup</key>\\s*<true/>");
    }

    @Test
    void runThatStartsAtLoadIsTheProofThoughTheMarkerIsEvictedAndAChangedJobWaitsForTheOld() throws Exception {
        Files.writeString(launchd.resolve("linger"), "600");
        Files.writeString(launchd.resolve("evicted"), shared + "/recall-consolidated.json");
        shell.recall("sync", "--consolidate", shared.toString()).expect(0);

        assertThat(install().expect(0).out()).containsSubsequence("macOS may now ask", "The schedule works");
        assertThat(shell.recall("install", "--no-consolidate").expect(0).out()).contains("The schedule works");
        assertThat(launchd.resolve("loaded")).content().doesNotContain("--consolidate");
    }

    @Test
    void destinationThatOnlyTheTerminalMayReadFailsTheProofAndTheDoctor() throws Exception {
        Path denied = Files.writeString(
                launchd.resolve("denied"), Files.createDirectory(shared).toString());
        Files.writeString(launchd.resolve("linger"), "600");

        assertThat(install().expect(1).err())
                .contains("Operation not permitted", "System Settings > Privacy & Security", "is not on your PATH");
        shell.recall("sync", "--consolidate", shared.toString()).expect(0);
        assertThat(shell.recall("doctor").out())
                .containsPattern(
                        "WARN +destination .*scheduled consolidation.*System Settings.*\n.*launchctl kickstart");

        Files.delete(denied);
        shell.run(launchd + "/launchctl", "kickstart", "-k", "job");
        install().expect(0);
        assertThat(shell.recall("doctor", "--verbose").out()).containsPattern("ok +destination");
    }

    @Test
    void evictedFileIsNeitherSetAsideNorRepairedAndTheRestIsSent() throws Exception {
        shell.recall("sync", "--consolidate", shared.toString()).expect(0);
        ArchiveInspector copy = archive.copyIn(shared);
        home.append("." + CHAT, "two\n");
        home.write(".codex/history.jsonl", "new\n");
        shell.environment.put("EVICTED", copy.raw(CHAT).toString());
        String evicted =
                "strace -f --seccomp-bpf -o /dev/null -P \"$EVICTED\" -e trace=openat -e inject=openat:error=EDEADLK ";

        assertThat(shell.script(evicted + "recall sync --consolidate shared")
                        .expect(3)
                        .err())
                .contains("only in the cloud");
        assertThat(shell.script(evicted + "recall verify --repair --root shared")
                        .expect(1)
                        .out())
                .contains("only in the cloud");

        shell.environment.put(
                "EVICTED", copy.subtree().resolve("heartbeat.json").toString());
        assertThat(shell.script(evicted + "recall sync --consolidate shared")
                        .expect(3)
                        .err())
                .contains("heartbeat.json", "only in the cloud");
        assertThat(copy.aside()).isEmpty();
        assertThat(copy.raw("codex/history.jsonl")).hasContent("new\n");
        copy.assertLedgerIsTrue();
        shell.recall("sync", "--consolidate", shared.toString()).expect(0);
        assertThat(copy.raw(CHAT)).hasContent("one\ntwo\n");
    }

    @Test
    void evictedLedgerIsToBeDownloadedNotRestoredFromABackup() throws Exception {
        shell.recall("sync", "--consolidate", shared.toString()).expect(0);
        Path month =
                Trees.files(archive.copyIn(shared).subtree().resolve("ledger")).get(0);

        assertThat(refusing(month, "EDEADLK", "recall verify --root shared")
                        .expect(1)
                        .out())
                .contains("only in the cloud")
                .doesNotContain("backup", "--rescan");

        // Before macOS 14, iCloud puts a stub of another name in the file's place.
        Files.delete(month);
        Files.writeString(month.resolveSibling("." + month.getFileName() + ".icloud"), "stub");
        assertThat(shell.script("recall verify --repair --root shared")
                        .expect(1)
                        .out())
                .contains(month.toString(), "only in the cloud")
                .doesNotContain("backup", "--rescan", "foreign");
        assertThat(month).doesNotExist();
    }

    @Test
    void doctorThatMayNotReadTheMarkerNamesSystemSettings() throws Exception {
        shell.recall("sync", "--consolidate", shared.toString()).expect(0);
        Path marker = shared.resolve("recall-consolidated.json");

        assertThat(refusing(marker, "EPERM", "recall doctor --replica shared").out())
                .containsPattern("destination .*Operation not permitted.*\n.*System Settings")
                .containsPattern("replica.1 .*Operation not permitted.*\n.*System Settings")
                .doesNotContain("once it is mounted");
        assertThat(refusing(marker, "EPERM", "recall doctor --root shared").out())
                .contains("System Settings");
    }

    @Test
    void damagedJavaStarterIsPassedOverReportedAndMended() throws Exception {
        shell.recall("install", "--scheduler", "none").expect(0);
        String installed = home.path(".local/bin/recall").toString();
        Path program = home.path(".local/lib/pibmo/recall");
        Path release = program.resolve("current").toRealPath();
        Path starter = program.resolve("java/bin/java");

        for (String damage : List.of(": >bin/java", "echo >>bin/java", "chmod -x bin/java", "rm bin/java", "rm lib")) {
            shell.script("cd ~/.local/lib/pibmo/recall/java && " + damage).expect(0);

            assertThat(shell.run(installed, "doctor").expect(1).out())
                    .as(damage)
                    .containsPattern("FAIL +program .*/java/(bin/java|lib).*\n.*recall install --root");
            shell.run(installed, "install").expect(0);
            assertThat(starter).isExecutable().hasSameBinaryContentAs(release.resolve("runtime/bin/java"));
        }
        assertThat(shell.run(installed, "doctor", "--verbose").out()).containsPattern("ok +program");
        assertThat(program.resolve("current").toRealPath()).isEqualTo(release);
    }

    @Test
    void plainFsyncFollowsAFullSyncThatTheVolumeLacks() throws Exception {
        shell.recall("sync").expect(0);
        home.append("." + CHAT, "two\n");
        shell.environment.put("STORED", archive.raw(CHAT).toString());

        shell.script(
                        "strace -f -o trace -P \"$STORED\" -e trace=fsync -e inject=fsync:error=EOPNOTSUPP:when=1 recall sync")
                .expect(0);

        assertThat(shell.scratch.resolve("trace")).content().containsPattern("(?s)EOPNOTSUPP.*fsync\\(\\d+\\) += 0");
    }

    @Test
    void javaKeepsItsPathAndItsFileThroughAnUpgrade() throws Exception {
        String javas =
                "strace -f --seccomp-bpf -o trace -e trace=execve ~/.local/bin/recall sync --consolidate shared >&2;"
                        + " grep -o '^[0-9]* *execve(\"[^\"]*/java\"' trace | cut -d'\"' -f2 | xargs realpath | xargs stat -c '%n %i'";
        shell.recall("install", "--scheduler", "none").expect(0);
        String before = shell.script(javas).expect(0).out();

        shell.script("cp -R '" + Shell.DISTRIBUTION + "' newer; touch newer/lib/NEWS; newer/bin/recall install")
                .expect(0);

        assertThat(home.path(".local/lib/pibmo/recall/current/lib/NEWS")).exists();
        assertThat(before).hasLineCount(2);
        assertThat(shell.script(javas).expect(0).out()).isEqualTo(before);
    }

    @Test
    void hookIsFinishedThoughNohupRefusesAndThereIsNoSetsid() throws Exception {
        shell.recall("sync").expect(0);
        home.append("." + CHAT, "two\n");
        shell.standIn("refusing", "echo \"nohup: can't detach from console\" >&2; exit 127");
        shell.environment.put("STORED", archive.raw(CHAT).toString());
        shell.environment.put(
                "EVENT", "{\"hook_event_name\":\"SessionEnd\",\"transcript_path\":\"" + home.path("." + CHAT) + "\"}");

        shell.isolated("""
                mount --bind stand-ins/refusing /usr/bin/nohup; mount --bind /dev/null /usr/bin/setsid
                recall hook <<<"$EVENT"
                for _ in $(seq 300); do grep -q two "$STORED" && break; sleep 0.1; done
                """).expect(0);

        assertThat(archive.raw(CHAT)).hasContent("one\ntwo\n");
    }

    /** Runs a command for which every opening of the file fails with the error. */
    private Result refusing(Path file, String error, String command) throws Exception {
        shell.environment.put("REFUSED", file.toString());
        return shell.script(
                "strace -f --seccomp-bpf -o /dev/null -P \"$REFUSED\" -e trace=openat -e inject=openat:error=" + error
                        + " " + command);
    }

    private Result install() throws Exception {
        return shell.recall("install", "--scheduler", "launchd", "--consolidate", shared.toString());
    }
}
