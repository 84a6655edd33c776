package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.testing.Trees;

/** Full disks, I/O errors, rival runs and a clock that is set back, on the launcher. */
@Tag("external")
class RealFaultsIT extends WithChurn {
    @Test
    void tightDiskKeepsSmallTranscriptsFirstAndAFloorOfFreeSpace() throws Exception {
        Trees.delete(home.folder());
        home.write(".claude/a-large.bin", new byte[3_000_000]);
        home.write(".claude/projects/-p/b-large.jsonl", new byte[5_000_000]);
        for (int number = 0; number < 100; number++) {
            home.write(".claude/projects/-p/small-" + number + ".jsonl", new byte[40_000]);
            home.write(".claude/file-history/" + number, new byte[40_000]);
        }

        Result result = onSmallDisk(
                "-s 8M",
                "recall sync --root $DISK/a || echo exit $?; df -B1 --output=avail $DISK; cp -a $DISK/a tight");

        assertThat(result.out()).contains("exit 3");
        assertThat(result.err()).contains("b-large.jsonl was not kept", "that Recall leaves free", "Free some space");
        assertThat(Long.parseLong(result.out().strip().replaceAll("(?s).*\\s", "")))
                .isGreaterThan(100_000);
        assertThat(copy("tight").ledger())
                .filteredOn(line -> line.get("path").asText().contains("small-"))
                .hasSize(100);
        copy("tight").assertSound();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-s 32M -i 400", "-s 3M -i 1500"})
    void firstRunThatDoesNotFitRecordsWhatDoes(String disk) throws Exception {
        Trees.delete(home.folder());
        churn.addManySmallFiles();

        Result result =
                onSmallDisk(disk, "recall sync --root $DISK/a 2>/dev/null || echo exit $?; cp -a $DISK/a tight");

        assertThat(result.out()).contains("exit 3");
        assertThat(copy("tight").storedFiles())
                .hasSizeGreaterThan(100)
                .hasSameSizeAs(copy("tight").ledger());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"cat /dev/zero >$DISK/filler/0", "for n in $(seq 999); do : >$DISK/filler/$n || break; done"})
    void diskWithoutBlocksOrInodesFailsLoudlyAndTheNextRunFinishes(String fill) throws Exception {
        Result result = onSmallDisk("-s 64M -i 400", """
                mkdir $DISK/filler; recall sync --root $DISK/a; cp -a $DISK/a before
                for n in $(seq 30); do echo $n | tee -a ~/.claude/projects/-p0/*.jsonl >~/.claude/new-$n; done
                (%s) || true
                if recall sync --root $DISK/a; then exit 9; fi
                rm -f $DISK/filler/{1..9}; recall sync --root $DISK/a || true; cp -a $DISK/a full
                rm -r $DISK/filler; recall sync --root $DISK/a; recall verify --root $DISK/a; cp -a $DISK/a after
                """.formatted(fill));

        assertThat(result.err()).contains("No space left", "Free some space");
        assertKept(copy("before").ledger(), copy("full"));
        churn.assertCapturedBy(copy("after"));
    }

    @ParameterizedTest
    @CsvSource({
        "fsync, staging/1",
        "pwrite64, staging/2",
        "/^rename, staging/1",
        "pwrite64, LEDGER",
        "fsync, LEDGER",
        "fsync, pibmo.db",
        "pwrite64, pibmo.db"
    })
    void inputOutputErrorIsNamedAndTheNextRunFinishes(String call, String file) throws Exception {
        Needs.programs("strace");
        shell.recall("sync").expect(0);
        List<JsonNode> before = archive.ledger();
        churn.change(40);
        Path target = file.equals("LEDGER")
                ? archive.ledgerFiles().get(0)
                : archive.root().resolve(file);

        Result result = shell.script("strace -f -qq --seccomp-bpf -o /dev/null -P '" + target + "' -e trace=" + call
                + " -e inject=" + call + ":error=EIO recall sync");

        assertThat(result.err()).containsPattern("Input/output error|I/O error");
        // Without its database a run still keeps everything.
        assertThat(result.exit() == 0).isEqualTo(file.equals("pibmo.db"));
        assertKept(before, archive);
        shell.recall("sync").expect(0);
        assertCaptured(archive);
    }

    @Test
    void errorInSyncingTheWholeDiskRecordsNothingThatItMayConcern() throws Exception {
        Needs.programs("strace");
        churn.addManySmallFiles();

        Result result = shell.script(
                "strace -f -qq --seccomp-bpf -o trace -e trace=syncfs -e inject=syncfs:error=EIO:when=1 recall sync");

        Assumptions.assumeTrue(
                List.of("ext4", "xfs", "btrfs")
                        .contains(Files.getFileStore(shell.scratch).type()),
                "needs ext4, XFS or Btrfs");
        assertThat(result.expect(3).err()).contains("Input/output error");
        assertThat(archive.ledger()).isEmpty();
        shell.recall("sync").expect(0);
        assertCaptured(archive);
    }

    @Test
    void eightSyncsAtOnceWhileTheClientsWrite() throws Exception {
        List<Shell.Running> runs = new ArrayList<>();
        for (int run = 0; run < 8; run++) {
            runs.add(shell.start(Shell.RECALL, "sync", "--wait", "3m"));
        }
        while (runs.stream().anyMatch(run -> run.process().isAlive())) {
            churn.change(1);
            Thread.sleep(10);
        }
        for (Shell.Running run : runs) {
            run.finish().expect(0);
        }

        archive.assertSound();
        assertThat(archive.root().resolve("machines").toFile().list()).hasSize(1);
        shell.recall("sync").expect(0);
        assertCaptured(archive);
    }

    @Test
    void clockThatIsSetBackChangesNoOrder() throws Exception {
        Needs.programs("faketime");
        shell.environment.put("FAKETIME_DONT_FAKE_MONOTONIC", "1");
        shell.environment.put("FAKETIME_FORCE_MONOTONIC_FIX", "0");
        for (String offset : List.of("+0d", "-400d", "+90d", "+0d")) {
            churn.change(30);
            shell.script("faketime -f " + offset + " recall sync --consolidate shared")
                    .expect(0);
            churn.assertCapturedBy(archive);
        }

        assertThat(archive.ledger())
                .extracting(line -> line.get("time").asText())
                .isNotEqualTo(archive.ledger().stream()
                        .map(line -> line.get("time").asText())
                        .sorted()
                        .toList());
        assertCaptured(archive.copyIn(shell.scratch.resolve("shared")));
    }

    private Result onSmallDisk(String options, String command) throws Exception {
        Needs.root();
        shell.environment.put("COMMAND", "set -e; export HOME=$PWD/home; " + command);
        return shell.script("'" + Needs.shared("tools/linux/with-small-disk") + "' " + options + " \"$COMMAND\"")
                .expect(0);
    }
}
