package pibmo.recall.memory.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.host.Failure;

class VaultLockTest extends InARepository {
    private static final String LOCK = "shop/.echoes-vault/lock";

    private VaultLock take() throws DiskException {
        return VaultLock.take(Workspace.of(vault.workspace()), host.clock(), Duration.ofMillis(100));
    }

    private void leaveLock(int secondsOld) throws IOException {
        Files.setLastModifiedTime(home.write(LOCK, "1-0\n"), FileTime.from(NOW.minusSeconds(secondsOld)));
    }

    @Test
    void lockHoldsATokenUntilItIsClosed() throws IOException {
        try (VaultLock lock = take()) {
            lock.requireHeld();
            assertThat(Files.readString(home.path(LOCK))).matches("\\d+-[0-9a-f]{16}\n");
        }
        assertThat(home.path(LOCK)).doesNotExist();
    }

    @Test
    void freshLockOfAnotherWriterIsRespected() throws IOException {
        leaveLock(59);

        assertThatThrownBy(this::take)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.BUSY));
        assertThat(home.path(LOCK)).hasContent("1-0");
    }

    @Test
    void lockThatWasTakenOverIsNoticedAndLeft() throws IOException {
        try (VaultLock lock = take()) {
            leaveLock(0);
            assertThatThrownBy(lock::requireHeld).hasMessageContaining("took over");
        }
        assertThat(home.path(LOCK)).hasContent("1-0");
    }

    @Test
    void ofWritersThatFindAStaleLockOnlyOneReplacesThePage() throws Exception {
        String hash = create("a", "One").sha256();
        leaveLock(61);
        List<Callable<String>> writers = IntStream.range(0, 8)
                .<Callable<String>>mapToObj(number -> () -> replace(number, hash))
                .toList();
        List<String> outcomes = new ArrayList<>();

        ExecutorService threads = Executors.newFixedThreadPool(writers.size());
        try {
            for (Future<String> outcome : threads.invokeAll(writers)) {
                outcomes.add(outcome.get());
            }
        } finally {
            threads.shutdown();
        }

        assertThat(outcomes)
                .filteredOn(outcome -> !outcome.contains("has changed"))
                .containsExactly(vault.page("a").sha256());
    }

    private String replace(int writer, String hash) {
        try {
            return vault.upsert(PageWrite.replacing("a", page("By " + writer, ""), hash))
                    .sha256();
        } catch (Failure e) {
            return e.getMessage();
        }
    }
}
