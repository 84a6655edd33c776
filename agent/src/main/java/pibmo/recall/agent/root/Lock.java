package pibmo.recall.agent.root;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.host.Failure;

/**
 * Holds the operating system's lock on a file. It ends with the process, however that ends, so it cannot go stale.
 *
 * <p>Nothing else may open the file: closing any descriptor of it would drop the lock.
 */
public final class Lock implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(50);

    private final OpenFile file;

    private Lock(OpenFile file) {
        this.file = file;
    }

    /** Calls {@code waiting} once if the lock is not free at the first try. */
    public static Lock acquire(Path path, Duration patience, Runnable waiting) throws DiskException {
        long start = System.nanoTime();
        OpenFile file = OpenFile.openOrCreate(path);
        try {
            for (int tries = 0; !file.tryLock(); tries++) {
                if (Duration.ofNanos(System.nanoTime() - start).compareTo(patience) >= 0) {
                    throw new Failure(
                            Failure.Kind.BUSY,
                            "another run holds " + path + ", and did not finish within " + patience.toSeconds()
                                    + " s. Let it finish and run the command again.");
                }
                if (tries == 0) {
                    waiting.run();
                }
                LockSupport.parkNanos(POLL.toNanos());
            }
            return new Lock(file);
        } catch (DiskException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public void close() throws DiskException {
        file.close();
    }
}
