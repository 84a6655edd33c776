package pibmo.recall.agent.disk;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import pibmo.recall.host.FileSystemSync;
import pibmo.recall.host.Host;

/**
 * Makes a run's files durable on other threads while it goes on writing, so that the disk works while the processor
 * hashes. For very many files it syncs their whole file system instead, over and over.
 */
public final class FsyncPool implements AutoCloseable {
    private static final int THREADS = 8;
    private static final Duration BETWEEN_ROUNDS = Duration.ofMillis(100);

    /** With fewer, it is not worth waiting for what other programs have written. */
    public static final int MANY_FILES = 300;

    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Workers::daemon);
    private final Path top;
    private final Host host;
    private final SyncGroup group;
    private Optional<FileSystemSync> whole = Optional.empty();
    private Begun lastRound = new Begun(CompletableFuture.completedFuture(Optional.empty()));
    private boolean lastRoundWaits;
    private volatile long lastRoundBegan = System.nanoTime();

    /** A sync that is under way. */
    public record Begun(CompletableFuture<Optional<DiskException>> outcome) {
        /** Returns once the sync has ended. On macOS the bytes are durable only after {@link FsyncPool#finish}. */
        public void await() throws DiskException {
            Optional<DiskException> error = outcome.join();
            if (error.isPresent()) {
                throw error.get();
            }
        }
    }

    private interface Fsync {
        void run() throws DiskException;
    }

    public FsyncPool(Host host, Path top) {
        this.top = top;
        this.host = host;
        this.group = new SyncGroup(host);
    }

    /** Must come before those files are written. */
    public void expect(int files) {
        if (files >= MANY_FILES) {
            whole = FileSystemSync.open(host, top);
        }
    }

    /** For a file that may lie on another disk, behind a link. */
    public Begun ofFile(Path file) {
        return begin(() -> group.addFile(file));
    }

    /** For a file on the disk of the top folder. */
    public Begun ofStaged(Path file) {
        return whole.map(this::nextRound).orElseGet(() -> ofFile(file));
    }

    /** Returns once the names of these staged files are durable, and with them every file whose sync has ended. */
    public void finish(Collection<Path> files) throws DiskException {
        List<Begun> fsyncs = whole.isPresent() && !files.isEmpty()
                ? List.of(nextRound(whole.get()))
                : Disk.foldersAbove(files, top).stream()
                        .map(folder -> begin(() -> group.addFolder(folder)))
                        .toList();
        for (Begun sync : fsyncs) {
            sync.await();
        }
        group.flush();
    }

    @Override
    public void close() {
        lastRound.outcome().join();
        threads.shutdown();
        whole.ifPresent(FileSystemSync::close);
    }

    /** One that starts after now. An error may be about any file, so it fails every later round too. */
    private synchronized Begun nextRound(FileSystemSync disk) {
        if (!lastRoundWaits) {
            lastRoundWaits = true;
            lastRound = new Begun(lastRound
                    .outcome()
                    .thenApplyAsync(
                            earlier -> {
                                // With little to write, as for clones, there would be a round for every file.
                                LockSupport.parkNanos(lastRoundBegan + BETWEEN_ROUNDS.toNanos() - System.nanoTime());
                                synchronized (this) {
                                    lastRoundWaits = false;
                                    lastRoundBegan = System.nanoTime();
                                }
                                return earlier.or(() -> attempt(() -> Disk.run("sync the disk of", top, disk::sync)));
                            },
                            threads));
        }
        return lastRound;
    }

    private Begun begin(Fsync step) {
        return new Begun(CompletableFuture.supplyAsync(() -> attempt(step), threads));
    }

    private static Optional<DiskException> attempt(Fsync step) {
        try {
            step.run();
            return Optional.empty();
        } catch (DiskException e) {
            return Optional.of(e);
        }
    }
}
