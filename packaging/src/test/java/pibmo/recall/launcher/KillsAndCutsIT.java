package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.consolidate.Consolidation;
import pibmo.recall.agent.consolidate.Destination;
import pibmo.recall.agent.pack.Packing;
import pibmo.recall.agent.pack.Unpacking;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.agent.sync.Sync;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.ShellWord;
import pibmo.recall.testing.Trees;

/** Kills the launcher, and cuts the power of its disk. {@code .ci/soak} raises the numbers. */
@Tag("external")
class KillsAndCutsIT extends WithChurn {
    private static final int KILLS = Integer.getInteger("recall.kills", 20);
    private static final int CUTS = Integer.getInteger("recall.cuts", 6);
    private static final int KILLED = 128 + 9;

    private enum Work {
        SYNC,
        CONSOLIDATE,
        PACK,
        UNPACK;

        String[] command(Path shared) {
            return switch (this) {
                case SYNC -> new String[] {Shell.RECALL, "sync"};
                case CONSOLIDATE -> new String[] {Shell.RECALL, "sync", "--consolidate", shared.toString()};
                case PACK -> new String[] {Shell.RECALL, "pack", "--older-than", "0"};
                case UNPACK -> new String[] {Shell.RECALL, "unpack"};
            };
        }
    }

    /** The life of one archive, so that syncs and consolidations meet packed files too. */
    private static final List<Work> ROUNDS =
            List.of(Work.SYNC, Work.PACK, Work.SYNC, Work.CONSOLIDATE, Work.PACK, Work.UNPACK, Work.SYNC);

    /** In two halves, which JUnit may run at the same time in a soak. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void killAtAnyMomentLosesNothing(int half) throws Exception {
        random.setSeed(random.nextLong() + half);
        Path shared = shell.scratch.resolve("shared");
        Map<Work, Integer> kills = new EnumMap<>(Work.class);
        int whileWriting = 0;
        for (int round = 0; kills.values().stream().mapToInt(count -> count).sum() < KILLS / 2; round++) {
            Work work = ROUNDS.get(round % ROUNDS.size());
            if (round % ROUNDS.size() == 0) {
                Trees.delete(home.folder());
                Trees.delete(shared);
                churn.change(60);
            }
            List<JsonNode> before = Files.exists(archive.root()) ? archive.ledger() : List.of();
            churn.change(60);
            if (round % (5 * ROUNDS.size()) == ROUNDS.size() - 1) {
                churn.addManySmallFiles();
            }
            Path folder = work == Work.CONSOLIDATE ? shared : archive.root();
            if (kill(shell.start(work.command(shared)), folder)) {
                kills.merge(work, 1, Integer::sum);
            }
            whileWriting += isStaging(shared) || isStaging(archive.root()) ? 1 : 0;
            if (Files.exists(archive.root().resolve("config.json"))) {
                assertKept(before, archive);
                archive.copyIn(shared).assertLedgerIsTrue();
            }
            // The client goes on meanwhile, so what the killed run left may no longer match it.
            churn.change(random.nextInt(20));
            finish(work, shared);
            assertCaptured(work == Work.CONSOLIDATE ? archive.copyIn(shared) : archive);
        }
        Files.writeString(
                Needs.PROJECT.resolve("packaging/target/kills-" + half + ".txt"),
                "kills " + kills + ", " + whileWriting + " of them while writing\n");
        assertThat(whileWriting).isPositive();
    }

    @Test
    void powerCutAtAnyMomentLosesNothing() throws Exception {
        Needs.root();
        Needs.programs("xfs_io", "mkfs.ext4");
        int whileWriting = 0;
        for (int cut = 0; cut < CUTS; cut++) {
            for (String folder : List.of("home", "before", "cut", "after")) {
                Trees.delete(shell.scratch.resolve(folder));
            }
            churn.change(60);
            Work work = List.of(Work.SYNC, Work.PACK, Work.SYNC, Work.UNPACK, Work.SYNC, Work.PACK)
                    .get(cut % 6);
            boolean many = work == Work.SYNC && cut % 4 == 0;
            if (many) {
                churn.addManySmallFiles();
            }
            // Every fifth cut follows a finished run, which must have made all of its work durable.
            boolean finished = cut % 5 == 4;
            String wait = finished
                    ? "wait"
                    : "until [[ -e $DISK/a/staging || -e $DISK/a/packing ]] || ! kill -0 $!; do :; done; sleep "
                            + random.nextInt(many ? 700 : work == Work.SYNC ? 150 : 400) / 1000.0;
            List<JsonNode> before = cut % 6 == 0 ? List.of() : prepareForCut(work);
            String start = "set -e; export HOME=$PWD/home RECALL_HOME=$DISK/a; ";
            shell.environment.put(
                    "COMMAND",
                    start + "[[ ! -e before ]] || { cp -a before $DISK/a; sync -f $DISK; }; "
                            + ShellWord.join(List.of(work.command(shell.scratch))) + " & " + wait);
            shell.environment.put(
                    "CHECK", start + "[[ $COMMAND_STATUS == 0 ]]; cp -a $DISK/a cut; recall sync; cp -a $DISK/a after");

            shell.script("'" + Needs.shared("tools/linux/with-power-cut") + "' \"$COMMAND\" \"$CHECK\"")
                    .expect(0);

            assertKept(before, copy("cut"));
            assertKept(copy("cut").ledger(), copy("after"));
            assertCaptured(copy(finished && work == Work.SYNC ? "cut" : "after"));
            whileWriting += isStaging(copy("cut").root()) ? 1 : 0;
        }
        Files.writeString(
                Needs.PROJECT.resolve("packaging/target/cuts.txt"),
                CUTS + " power cuts, " + whileWriting + " of them while writing\n");
        assertThat(whileWriting).isPositive();
    }

    /** Leaves an archive in {@code before}, and a home that has changed since. Returns the archive's ledger. */
    private List<JsonNode> prepareForCut(Work work) throws IOException {
        Root root = new Root(copy("before").root());
        syncHere(root);
        if (work == Work.UNPACK || random.nextBoolean()) {
            packHere(root);
        }
        churn.change(80);
        if (work == Work.PACK) {
            syncHere(root);
        }
        return copy("before").ledger();
    }

    /** Runs the killed work again, and a sync. That is done in this process, which halves the time of a soak. */
    private void finish(Work work, Path shared) throws IOException {
        Root root = new Root(archive.root());
        syncHere(root);
        if (work == Work.PACK) {
            packHere(root);
        } else if (work == Work.UNPACK) {
            assertThat(Unpacking.run(host(), root, Duration.ZERO, new Listener() {})
                            .errors())
                    .isEmpty();
            assertThat(archive.packedFiles()).isEmpty();
        } else if (work == Work.CONSOLIDATE) {
            Destination destination = new Destination(Clients.sources(host()), root, new Root(shared));
            // The killed run's own consolidating process may take a moment to end.
            Consolidation.Options options = new Consolidation.Options(false, Duration.ofSeconds(30), Optional.empty());
            assertThat(Consolidation.run(destination, options, (done, total) -> {})
                            .errors())
                    .isEmpty();
        }
    }

    private void syncHere(Root root) {
        SyncOptions options = new SyncOptions(
                false, false, false, Optional.empty(), Optional.empty(), List.of(), Optional.empty(), Duration.ZERO);
        assertThat(Sync.run(Clients.sources(host()), root, options, new Listener() {})
                        .run()
                        .errors())
                .isEmpty();
    }

    private void packHere(Root root) throws IOException {
        Packing.Options all = new Packing.Options(Duration.ZERO, Duration.ZERO, Optional.empty());
        assertThat(Packing.run(host(), root, all, new Listener() {}).errors()).isEmpty();
    }

    /** Tells whether the run was still alive. Most of a short one is Java's start, where a kill proves little. */
    private boolean kill(Shell.Running run, Path writtenTo) throws Exception {
        boolean anywhen = random.nextInt(10) == 0;
        while (!anywhen && run.process().isAlive() && !isStaging(writtenTo)) {
            Thread.sleep(1);
        }
        Thread.sleep(random.nextInt(anywhen ? 400 : Files.exists(writtenTo.resolve("packing")) ? 300 : 120));
        List<ProcessHandle> children = run.process().descendants().toList();
        run.process().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        return run.finish().exit() == KILLED;
    }

    private static boolean isStaging(Path root) {
        File[] machines = root.resolve("machines").toFile().listFiles();
        return Files.exists(root.resolve("staging"))
                || Files.exists(root.resolve("packing"))
                || (machines != null
                        && Stream.of(machines)
                                .anyMatch(machine ->
                                        Stream.of(machine.list()).anyMatch(name -> name.startsWith("staging-"))));
    }
}
