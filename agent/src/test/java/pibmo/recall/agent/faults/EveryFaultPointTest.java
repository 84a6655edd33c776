package pibmo.recall.agent.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.sync.Listener;

/** A failure, and each kind of crash, at every write, sync and rename. {@code -Drecall.seed} varies the mixed crashes. */
class EveryFaultPointTest extends WithWork {
    @ParameterizedTest
    @EnumSource
    void crashLosesNothing(Work kind) throws Exception {
        prepare(kind);
        PowerModel model = new PowerModel(disk);

        Map<PowerModel.Image, String> crashes = crashesOfARun(model);
        assertThat(crashes).hasSizeGreaterThan(20);
        model.after(PowerModel.Cut.DROP, random).writeTo(disk);
        assertThat(uncaptured()).as("what a finished run has not made durable").isEmpty();
        for (Map.Entry<PowerModel.Image, String> crash : crashes.entrySet()) {
            crash.getKey().writeTo(disk);
            assertRecovers(crash.getValue());
        }
    }

    @ParameterizedTest
    @EnumSource
    void failureIsLoudAndLosesNothingEvenIfThePowerThenFails(Work kind) throws Exception {
        prepare(kind);
        PowerModel.Image start = new PowerModel(disk).after(PowerModel.Cut.KILL, random);
        List<String> failed = new ArrayList<>();
        for (int point = 0; point == failed.size(); point++) {
            start.writeTo(disk);
            PowerModel model = new PowerModel(disk);
            AtomicInteger countdown = new AtomicInteger(point);
            // A full disk stays full, whereas an I/O error may pass.
            boolean full = random.nextBoolean();

            List<Problem> errors = run(watched(model, step -> {
                int left = countdown.getAndDecrement();
                if (left == 0) {
                    failed.add(step + (full ? " finds the disk full" : " fails"));
                }
                if (left == 0
                        || (left < 0
                                && full
                                && List.of("write", "create", "mkdir").contains(step.call()))) {
                    throw new IOException(full ? "No space left on device" : "Input/output error");
                }
            }));

            String fault = failed.get(failed.size() - 1);
            model.after(PowerModel.Cut.values()[random.nextInt(4)], random).writeTo(disk);
            if (errors.isEmpty()) {
                assertThat(uncaptured())
                        .as("lacking after a silent run in which %s", fault)
                        .isEmpty();
            }
            assertRecovers(fault);
        }
        assertThat(failed).hasSizeGreaterThan(15);
    }

    /** No source then leads the next run to the unrecorded bytes, so it must know that there was a crash. */
    @ParameterizedTest
    @EnumSource(names = {"APPEND", "FORK"})
    void crashLeavesNoStrayBytesThoughTheClientThenDeletesItsFile(Work kind) throws Exception {
        prepare(kind);
        Map<PowerModel.Image, String> crashes = crashesOfARun(new PowerModel(disk));
        laptop.delete(CHAT);

        for (Map.Entry<PowerModel.Image, String> crash : crashes.entrySet()) {
            crash.getKey().writeTo(disk);
            assertThat(run(path -> path)).isEmpty();
            assertThat(laptop.verify(root.folder(), false).problems())
                    .as(crash.getValue())
                    .isEmpty();
        }
    }

    /** The next run vouches for what the killed one wrote, so it must sync that too. */
    @ParameterizedTest
    @EnumSource(names = {"FIRST_RUN", "COPY", "APPEND", "FIRST_CONSOLIDATION", "CONSOLIDATION", "PACK", "UNPACK"})
    void killThenARunThenAPowerCutLosesNothing(Work kind) throws Exception {
        prepare(kind);
        PowerModel.Image start = new PowerModel(disk).after(PowerModel.Cut.KILL, random);
        AtomicInteger countdown = new AtomicInteger(-1);
        for (int point = 0; countdown.get() < 0; point++) {
            start.writeTo(disk);
            PowerModel model = new PowerModel(disk);
            countdown.set(point);
            run(watched(model, step -> {
                if (countdown.getAndDecrement() <= 0) {
                    throw new IOException("Input/output error, since the process is dead");
                }
            }));

            assertThat(run(watched(model, step -> {}))).isEmpty();

            model.after(PowerModel.Cut.DROP, random).writeTo(disk);
            assertThat(uncaptured())
                    .as("lacking after a kill at step %d", point)
                    .isEmpty();
            archive.assertLedgerIsTrue();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"COPY", "APPEND", "CONSOLIDATION", "PACK", "UNPACK"})
    void crashLosesNothingWhereOnlyAFullSyncEmptiesTheDrivesCache(Work kind) throws Exception {
        useThePlainFsyncOfMacOs();
        crashLosesNothing(kind);
    }

    @ParameterizedTest
    @EnumSource(names = {"COPY", "CONSOLIDATION"})
    void fullSyncsDoNotGrowWithTheNumberOfFiles(Work kind) throws Exception {
        useThePlainFsyncOfMacOs();
        prepare(kind);
        for (int number = 0; number < 100; number++) {
            laptop.write("claude/plans/" + number + "/plan.md", "new");
        }
        if (kind.consolidates()) {
            assertThat(laptop.syncTo(root, new Listener() {}).run().errors()).isEmpty();
        }
        List<String> calls = new ArrayList<>();

        assertThat(run(new WatchedFileSystem(step -> calls.add(step.call()))::wrap))
                .isEmpty();

        assertThat(Collections.frequency(calls, "fsync")).isGreaterThan(200);
        assertThat(Collections.frequency(calls, "sync")).isBetween(1, 40);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Operation not supported", "Inappropriate ioctl for device"})
    void volumeWithoutAFullSyncStillWorks(String error) throws Exception {
        for (Work kind : List.of(Work.FIRST_RUN, Work.FIRST_CONSOLIDATION)) {
            laptop.write(CHAT, "one\n");
            work = kind;

            assertThat(run(new WatchedFileSystem(step -> {
                        if (step.call().equals("sync")) {
                            throw new IOException(error);
                        }
                    })::wrap))
                    .isEmpty();
            assertThat(uncaptured()).isEmpty();
        }
    }
}
