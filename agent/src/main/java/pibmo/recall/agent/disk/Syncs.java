package pibmo.recall.agent.disk;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Syncs files on other threads while the caller goes on writing. So the disk works while the processor hashes, and the
 * file system can make many of them durable with one commit of its journal.
 */
public final class Syncs implements AutoCloseable {
    private static final int THREADS = Integer.getInteger("T", 16);

    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Workers::daemon);

    /** A sync that is under way. */
    public record Begun(CompletableFuture<Optional<DiskException>> outcome) {
        /** Returns once the bytes or names are durable. */
        public void await() throws DiskException {
            Optional<DiskException> error = outcome.join();
            if (error.isPresent()) {
                throw error.get();
            }
        }
    }

    private interface Step {
        void run() throws DiskException;
    }

    public Begun ofFile(Path file) {
        return begin(() -> Disk.syncFile(file));
    }

    /** Returns once all are durable. */
    public void folders(Collection<Path> folders) throws DiskException {
        for (Begun sync : folders.stream()
                .map(folder -> begin(() -> Disk.syncFolder(folder)))
                .toList()) {
            sync.await();
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    private Begun begin(Step step) {
        return new Begun(CompletableFuture.supplyAsync(
                () -> {
                    try {
                        step.run();
                        return Optional.empty();
                    } catch (DiskException e) {
                        return Optional.of(e);
                    }
                },
                threads));
    }
}
