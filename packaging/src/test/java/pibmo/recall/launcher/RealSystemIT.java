package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import pibmo.recall.testing.ArchiveInspector;

/** Real mounts, a real full disk and a real terminal. */
@Tag("external")
class RealSystemIT extends InAShell {
    private static final String AWAIT =
            "await() { for _ in $(seq 100); do mountpoint -q \"$1\" && return; sleep 0.1; done; return 1; }\n";

    @BeforeEach
    void haveAChat() throws IOException {
        home.write("." + CHAT, "one\n");
    }

    @Test
    void guardTellsRealMountsApartAlsoWhenTheyAreDeadOrFrozen() throws Exception {
        Needs.programs("rclone", "sshfs", "bindfs");
        Result result = shell.isolated(AWAIT + """
                mkdir -p back/{r,s,b} low up work rc 'ssh fs' bindfs bound overlay ~/.claude/mounted
                rclone mount --config /dev/null back/r rc & rclone=$!
                mkfifo pipe
                /usr/lib/openssh/sftp-server <pipe | sshfs -f -o passive "nohost:$PWD/back/s" 'ssh fs' >pipe &
                bindfs back/b bindfs
                mount -t tmpfs none low; mkdir low/{a,b,c}
                mount -t overlay overlay -o lowerdir=low/a,upperdir=low/b,workdir=low/c overlay
                await rc; await 'ssh fs'; await bindfs
                mount --bind 'ssh fs' bound; mount --bind rc ~/.claude/mounted; ln -s rc/new link
                for place in rc 'ssh fs' bound link bindfs overlay; do rootcheck --describe "$place/recall"; done
                if recall sync --root 'ssh fs/recall'; then exit 9; fi
                test -z "$(ls -A back/s)"
                kill -STOP "$rclone"
                recall sync >/dev/null
                kill -CONT "$rclone"; kill -KILL "$rclone"; sleep 0.5
                rootcheck --describe rc/recall
                """).expect(0);

        assertThat(result.out().lines().map(line -> line.replaceAll(" from .*", "")))
                .containsExactly(
                        "cloud-or-remote: it is on a cloud mount (fuse.rclone",
                        "cloud-or-remote: it is on a network mount (fuse.sshfs",
                        "cloud-or-remote: it is on a network mount (fuse.sshfs",
                        "cloud-or-remote: it is on a cloud mount (fuse.rclone",
                        "local",
                        "local",
                        "cloud-or-remote: it is on a cloud mount (fuse.rclone");
        assertThat(result.err()).contains("REFUSED", "did not enter " + home.path(".claude/mounted"));
        assertThat(archive.texts(CHAT)).containsExactly("one\n");
    }

    @Test
    void frozenMountHoldsUpNeitherTheDoctorNorTheOtherSources() throws Exception {
        Needs.programs("bindfs");
        Result result = shell.isolated(AWAIT + """
                mkdir -p back mounted; bindfs -f back mounted & daemon=$!
                await mounted; mkdir mounted/codex; ln -s "$PWD/mounted/codex" ~/.codex
                recall sync --root mounted/archive >/dev/null; recall sync >/dev/null
                echo two >>~/.claude/projects/*/0f3a.jsonl
                kill -STOP "$daemon"
                timeout 60 recall doctor --root mounted/archive >root-frozen & one=$!
                timeout 60 recall doctor --verbose >source-frozen & two=$!
                timeout 60 recall sync || echo "sync $?"
                wait "$one" || echo "doctor $?"; wait "$two" || echo "doctor $?"
                cat root-frozen source-frozen
                """).expect(0);

        assertThat(result.out())
                .containsSubsequence("1 appended", "sync 3", "doctor 1", "doctor 1")
                .containsPattern("FAIL +root .*does not answer")
                .containsPattern("FAIL +source.codex .*does not answer")
                .containsPattern("ok +source.claude");
    }

    @Test
    void worksWithNoEnvironmentAndANoexecTempFolder() throws Exception {
        Result result = shell.isolated("""
                        mount --bind /tmp /tmp; mount -o remount,bind,noexec /tmp
                        # The checkout may lie below /tmp itself.
                        top=$(dirname "$(command -v recall)")/..
                        mount --bind "$top" "$top"; mount -o remount,bind,exec "$top"
                        cp /bin/true /tmp/probe.$$.$RANDOM; probe=$_; if "$probe"; then exit 9; fi; rm "$probe"
                        env -i "$top/bin/rootcheck" --describe .
                        env -i HOME="$HOME" "$top/bin/recall" sync
                        """).expect(0);

        assertThat(result.out()).startsWith("local\n").contains("1 copied");
    }

    @Test
    void rootThatFoldsCaseAndRefusesNamesLosesNothing() throws Exception {
        Needs.programs("mkfs.exfat", "mount.exfat-fuse", "losetup");
        List<String> names = List.of("Twin.md", "twin.md", "a:b.md", "Dir/x.md", "dir/y.md", "what?/z.md");
        for (String name : names) {
            home.write(".claude/" + name, name);
        }
        Result result = shell.isolated("""
                        truncate -s 40M image; mkfs.exfat image >/dev/null; mkdir disk
                        loop=$(losetup --find --show image); mount.exfat-fuse "$loop" disk >/dev/null; losetup -d "$loop"
                        recall sync --root disk/recall
                        echo -n + | tee -a ~/.claude/*.md >/dev/null
                        rm disk/recall/pibmo.db
                        recall sync --root disk/recall
                        cp -r disk/recall copy; umount disk
                        """).expect(0);

        ArchiveInspector copy = new ArchiveInspector(shell.scratch.resolve("copy"));
        assertThat(result.out()).contains("7 copied", "3 appended, 4 unchanged");
        assertThat(result.err()).contains("claude/twin.md is kept as odd/", "claude/a:b.md is kept as odd/");
        for (String name : names) {
            assertThat(copy.texts("claude/" + name)).containsExactly(Files.readString(home.path(".claude/" + name)));
        }
        copy.assertSound();
    }

    @Test
    void fullDiskCostsOnlyWhatDoesNotFitAndTheNextRunFinishes() throws Exception {
        Result result = shell.isolated("""
                        mkdir disk; mount -t tmpfs -o size=2m none disk
                        recall sync --root disk/recall
                        head -c 3M /dev/urandom | tee ~/.claude/big.bin >>~/.claude/projects/*/0f3a.jsonl
                        echo small >~/.claude/small.md
                        recall sync --root disk/recall || echo "exit $?"
                        cp -r disk/recall while-full
                        mount -o remount,size=20m disk
                        recall sync --root disk/recall
                        cp -r disk/recall copy
                        """).expect(0);

        assertThat(result.out()).containsSubsequence("1 copied, 2 failed", "exit 3", "1 copied, 1 appended");
        assertThat(result.err())
                .contains("tmpfs", "big.bin was not kept", "No space left on device", "Free some space");
        new ArchiveInspector(shell.scratch.resolve("while-full")).assertSound();
        new ArchiveInspector(shell.scratch.resolve("copy")).assertSound();
    }

    @Test
    void writesHappenInTheOrderOfTheFormat() throws Exception {
        Needs.programs("strace");
        shell.recall("sync").expect(0);
        home.write(".claude/new/file.md", "new");
        shell.script("strace -f -y -o trace -e trace=pwrite64,fsync,fdatasync,/^rename recall sync")
                .expect(0);

        assertThat(Files.readString(shell.scratch.resolve("trace"))
                        .lines()
                        .filter(line -> line.contains(archive.root().toString()))
                        .map(line -> line.replaceAll(
                                "^\\d+ +(pwrite|f\\w*sync|rename).*?/pibmo/recall/?([^>\"]*).*", "$1 $2"))
                        .map(line -> line.replaceAll("machines/[^/]*/|/\\d{4}-\\d\\d", "")))
                .containsSubsequence(
                        "pwrite staging/1",
                        "fsync staging/1",
                        "rename staging/1",
                        "fsync raw/claude/new",
                        "fsync raw/claude",
                        "pwrite ledger.jsonl",
                        "fsync ledger.jsonl",
                        "pwrite pibmo.db");
    }

    @Test
    void longRunShowsABarOnATerminalAndOnlyThere() throws Exception {
        Needs.programs("script", "strace");
        home.write(".claude/big.bin", new byte[4_000_000]);
        shell.environment.put("TERM", "xterm");
        String slowSync =
                "strace -f -o /dev/null -P ~/.claude/big.bin -e inject=pread64:delay_enter=150000 recall sync";

        String terminal = shell.script("script -qec '" + slowSync + " --root a' /dev/null")
                .expect(0)
                .out();
        Result piped = shell.script(slowSync + " --root b").expect(0);

        assertThat(terminal).containsPattern("Syncing +\\d+% \\[=+ ").contains("\u001b[KCreated the archive");
        assertThat(piped.out() + piped.err()).doesNotContain("Syncing", "\u001b");
    }
}
