package pibmo.recall.agent.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.testing.OnALaptop;

/** Sources that change between two chunks of one reading. */
class MovingTargetTest extends OnALaptop {
    private static final int SIZE = 1_000_000;

    private interface Meddling {
        void run(int chunk) throws IOException;
    }

    @AfterEach
    void archiveIsSound() throws IOException {
        archive.assertSound();
    }

    @Test
    void growthAloneNeverMakesAFileWait() throws IOException {
        laptop.write(CHAT, noise(SIZE, 1));
        Run first = syncWhile(chunk -> laptop.append(CHAT, "more\n")).run();
        assertThat(first.count(Count.COPIED)).isEqualTo(1);
        assertThat(archive.raw(CHAT)).hasBinaryContent(noise(SIZE, 1));

        byte[] atOpening = Files.readAllBytes(laptop.home.path("." + CHAT));
        Run second = syncWhile(chunk -> laptop.append(CHAT, "more\n")).run();
        assertThat(second.count(Count.APPENDED)).isEqualTo(1);
        assertThat(archive.raw(CHAT)).hasBinaryContent(atOpening);
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy", "append", "fork"})
    void rewriteAtAnyChunkNeverLeavesAMixOfTwoStates(String kind) throws Exception {
        for (int moment = 0; moment < 9; moment++) {
            String file = "claude/projects/-p/" + moment + ".jsonl";
            List<byte[]> states = List.of(
                    Arrays.copyOf(noise(SIZE, kind.equals("fork") ? 3 : 1), 300_000), noise(SIZE, 1), noise(SIZE, 2));
            if (!kind.equals("copy")) {
                laptop.write(file, states.get(0));
                laptop.sync();
            }
            laptop.write(file, states.get(1));
            laptop.letStatsAge();
            int at = moment;
            syncWhile(chunk -> {
                if (chunk == at) {
                    laptop.write(file, states.get(2));
                }
            });

            for (Path version : archive.versions(file)) {
                byte[] stored = Files.readAllBytes(version);
                assertThat(states.stream().anyMatch(state -> Arrays.equals(state, stored)))
                        .as("%s is a real state", version)
                        .isTrue();
            }
            assertThat(archive.aside()).isEmpty();
            laptop.delete(file);
        }
    }

    @Test
    void fileThatNeverHoldsStillWaitsAndIsNamed() throws IOException {
        laptop.write(CHAT, noise(SIZE, -1));
        Report report = syncWhile(chunk -> laptop.write(CHAT, noise(SIZE, chunk)));

        assertThat(report.run().count(Count.DEFERRED)).isEqualTo(1);
        assertThat(report.run().outcome()).isEqualTo(Outcome.OK);
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("0f3a.jsonl kept changing"));
        assertThat(archive.storedFiles()).isEmpty();
        assertThat(laptop.counts()).isEqualTo("1 copied");
    }

    @Test
    void fileCutShortWhileReadIsKeptAsItThenIs() throws IOException {
        laptop.write(CHAT, noise(SIZE, 1));
        syncWhile(chunk -> laptop.write(CHAT, "short\n"));

        assertThat(archive.texts(CHAT)).containsExactly("short\n");
    }

    @Test
    void fileDeletedWhileReadIsKeptAndOneDeletedBeforeIsNamed() throws IOException {
        laptop.write("claude/a", noise(SIZE, 1));
        laptop.write("claude/b", "gone before its turn");
        laptop.write("claude/c", "stays");
        Report report = syncWhile(chunk -> {
            laptop.delete("claude/a");
            laptop.delete("claude/b");
        });

        assertThat(report.run().outcome()).isEqualTo(Outcome.OK);
        assertThat(report.warnings())
                .anyMatch(warning -> warning.endsWith(".claude/b vanished before it could be read."));
        assertThat(archive.raw("claude/a")).hasBinaryContent(noise(SIZE, 1));
        assertThat(archive.raw("claude/c")).hasContent("stays");
    }

    private Report syncWhile(Meddling meddling) {
        AtomicInteger chunks = new AtomicInteger();
        return laptop.sync(new Listener() {
            @Override
            public void reached(long bytes) {
                try {
                    meddling.run(chunks.getAndIncrement());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
    }
}
