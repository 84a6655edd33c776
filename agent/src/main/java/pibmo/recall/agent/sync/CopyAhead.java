package pibmo.recall.agent.sync;

import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.store.Copier;

/**
 * Stages new files on other threads, while the run's own thread names and records the earlier ones. It only saves
 * time: a file that gives any trouble here is left to the usual way, which reports it.
 */
final class CopyAhead implements AutoCloseable {
    /** Even on fewer processors, since hashing a clone waits for the disk. */
    private static final int THREADS = 4;

    private static final int MOST_FILES = 1000;

    /** What an interrupted run loses beyond its last batch. */
    private static final long MOST_BYTES = 256L * 1024 * 1024;

    /** A state that the file really had. */
    record Copy(Reading reading, Copier.Staged staged) {}

    private final Archive archive;
    private final Iterator<SourceFile> files;
    private final IdentityHashMap<SourceFile, CompletableFuture<Optional<Copy>>> begun = new IdentityHashMap<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Workers::daemon);
    private static final ThreadLocal<Chunks> CHUNKS = ThreadLocal.withInitial(() -> new Chunks(offset -> {}));
    private long bytes;

    /** Takes files in the order in which they will be asked for. */
    CopyAhead(Archive archive, List<SourceFile> files) {
        this.archive = archive;
        this.files = files.stream()
                .filter(file -> file.stat().isRegular()
                        && !file.isDatabase()
                        && !file.isExtracted()
                        && !file.isRedacted()
                        && file.stat().size() < MOST_BYTES)
                .iterator();
    }

    Optional<Copy> take(SourceFile file) {
        while (files.hasNext() && begun.size() < MOST_FILES && bytes < MOST_BYTES) {
            SourceFile next = files.next();
            bytes += next.stat().size();
            begun.put(next, CompletableFuture.supplyAsync(() -> copy(next), threads));
        }
        CompletableFuture<Optional<Copy>> copy = begun.remove(file);
        if (copy == null) {
            return Optional.empty();
        }
        bytes -= file.stat().size();
        return copy.join();
    }

    /** Waits, so that nothing is staged once the run has let go of its lock. */
    @Override
    public void close() {
        begun.values().forEach(CompletableFuture::join);
        threads.shutdown();
    }

    private Optional<Copy> copy(SourceFile found) {
        try {
            Reading reading = Reading.begin(found);
            if (!reading.file().stat().isRegular()) {
                return Optional.empty();
            }
            try (OpenFile source = OpenFile.read(found.location())) {
                Copier.Staged staged = archive.copier(CHUNKS.get()).stage(source, source.size());
                if (reading.wasSteady()) {
                    return Optional.of(new Copy(reading, staged));
                }
                archive.staging().discard(staged.path());
            }
        } catch (DiskException | ChangedWhileRead e) {
            // The usual way meets the same trouble.
        }
        return Optional.empty();
    }
}
