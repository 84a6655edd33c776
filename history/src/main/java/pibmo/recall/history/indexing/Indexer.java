package pibmo.recall.history.indexing;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.lucene.store.Directory;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.history.store.IndexState;
import pibmo.recall.history.store.IndexedFile;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.StoreWriter;
import pibmo.recall.history.words.Terms;

/** Brings an index up to date. It commits after each round of files, so a kill costs little. The caller holds the lock. */
public final class Indexer implements Closeable {
    static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

    /** These two bound the memory that a round takes. */
    private static final long ROUND_BYTES = 512L * 1024 * 1024;

    private static final int ROUND_FILES = 50_000;
    private static final long PROGRESS_STEP = 1024 * 1024;

    private final StoreWriter writer;
    private final ArchiveReader archive;
    private final Listener listener;
    private final AtomicLong done = new AtomicLong();
    private IndexState state;

    public Indexer(Directory folder, ArchiveReader archive, Listener listener) throws IOException {
        this.writer = new StoreWriter(folder, THREADS);
        this.state = writer.committedState();
        this.archive = archive;
        this.listener = listener;
    }

    /** Notes what the ledgers' new lines have changed, and gives what is then left to read. */
    public Backlog follow() {
        IndexState before = state;
        state = new LedgerFollower(writer, archive, listener::warned).follow(before);
        if (!state.parsers().equals(before.parsers())) {
            state = new Round(writer, writer.view(state), text -> true).finish();
        }
        if (!state.equals(before)) {
            writer.commit(state);
        }
        return backlog();
    }

    /** With {@code only}, it indexes just the texts that have such a term, which is how the archive is scanned. */
    public void read(Backlog backlog, Optional<Predicate<String>> only) {
        if (backlog.files().isEmpty()) {
            return;
        }
        listener.planned(backlog.fileBytes());
        // What is dropped goes last, so that a renamed machine's texts stay where they are.
        Deque<IndexedFile> files = backlog.files().stream()
                .sorted(Comparator.comparing((IndexedFile file) -> file.status().state() == IndexedFile.State.DROPPED)
                        .thenComparing(file -> file.origin().path()))
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!files.isEmpty()) {
            Round round =
                    new Round(writer, writer.view(state), text -> only.isEmpty() || Terms.anyIn(text, only.get()));
            FileIndexer indexer = new FileIndexer(writer, round, archive);
            Workers.forEach(nextRound(files), THREADS, file -> indexer.take(file, this::advance));
            state = round.finish();
            writer.commit(state);
        }
    }

    public Backlog backlog() {
        return Backlog.of(view(), archive, warning -> {});
    }

    /** Good until the next change. */
    public Store view() {
        return writer.view(state);
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }

    /** The largest first, so that the threads end together. */
    private static List<IndexedFile> nextRound(Deque<IndexedFile> files) {
        List<IndexedFile> round = new ArrayList<>();
        for (long bytes = 0; !files.isEmpty() && bytes < ROUND_BYTES && round.size() < ROUND_FILES; ) {
            bytes += files.getFirst().unread();
            round.add(files.removeFirst());
        }
        round.sort(Comparator.comparingLong(IndexedFile::unread).reversed());
        return round;
    }

    private void advance(long bytes) {
        long now = done.addAndGet(bytes);
        if (now / PROGRESS_STEP != (now - bytes) / PROGRESS_STEP) {
            synchronized (this) {
                listener.reached(done.get());
            }
        }
    }
}
