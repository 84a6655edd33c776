package pibmo.recall.history.index;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.history.files.ClientFolders;
import pibmo.recall.history.indexing.Backlog;
import pibmo.recall.history.indexing.Indexer;
import pibmo.recall.history.store.IndexFolder;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.Tag;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Mark;

/** Gives the ways to get at a root's conversations: through the index, brought up to date first, or else by a scan. */
public record Index(Host host, Root root, Listener listener) {
    /** A search catches up on this much before it answers. With more, a scan is as quick, and holds no lock. */
    private static final long SMALL_LAG = 64L * 1024 * 1024;

    private static final long SMALL_LEDGER = 4L * 1024 * 1024;
    private static final Duration MOMENT = Duration.ofSeconds(5);
    private static final Duration WHOLE_BUILD = Duration.ofHours(1);

    /** Something that is asked of the index. */
    @FunctionalInterface
    public interface Work<T> {
        T on(SearchIndex index);
    }

    /**
     * How the index stands.
     *
     * @param unreadBytes also those of files that have no sound copy
     * @param speechless transcripts that gave no turn although they should have, which is how a new format shows
     * @param unknownWrappers the tags around a whole message that no reader knows, each with its client
     */
    public record Health(
            long conversations,
            long turns,
            long unreadBytes,
            boolean ledgersRead,
            List<String> speechless,
            List<String> unknownWrappers) {}

    private interface Step<T> {
        T run() throws IOException;
    }

    private interface Reading<T> {
        Optional<T> from(Store store) throws IOException;
    }

    /** Makes the index whole. Fails as busy if another run is still at it after the wait. */
    public Health update(boolean rebuild, Duration patience) {
        return guarded(() -> {
            IndexFolder folder = IndexFolder.of(host, root);
            ArchiveReader archive = new ArchiveReader(root, listener::warned);
            try (Lock lock = folder.lock(patience, listener::waitingForLock)) {
                return build(folder, archive, rebuild);
            }
        });
    }

    /** Nothing if there is no index that can be used. Writes nothing to it. */
    public Optional<Health> health() {
        return health(() -> {});
    }

    /** The same, and runs {@code ifDamaged} for an index that fails its checksums. {@link #update} replaces such a one. */
    public Optional<Health> health(Runnable ifDamaged) {
        return guarded(() -> {
            ArchiveReader archive = new ArchiveReader(root, warning -> {});
            return ifSound(IndexFolder.of(host, root), archive, ifDamaged, store -> {
                store.requireSound();
                return Optional.of(healthOf(store, Backlog.of(store, archive, warning -> {})));
            });
        });
    }

    /** For work that needs every turn. It builds the index first if it must, in memory if that cannot be written. */
    public <T> T read(Work<T> work) {
        return guarded(() -> {
            IndexFolder folder = IndexFolder.of(host, root);
            ArchiveReader archive = new ArchiveReader(root, listener::warned);
            Optional<T> answer = ifCurrent(folder, archive, work);
            if (answer.isPresent()) {
                return answer.get();
            }
            try (Lock lock = folder.lock(WHOLE_BUILD, listener::waitingForLock)) {
                build(folder, archive, false);
            } catch (IOException | UncheckedIOException e) {
                listener.warned(
                        "cannot write the index (" + causeOf(e).getMessage() + "), so the archive is read instead.");
                return scan(archive, Optional.empty(), work);
            }
            answer = ifSound(folder, archive, () -> {}, store -> Optional.of(askSaved(folder, store, archive, work)));
            return answer.isPresent() ? answer.get() : scan(archive, Optional.empty(), work);
        });
    }

    /** Nothing unless the index is up to date, or nearly. */
    public <T> Optional<T> ifReady(Work<T> work) {
        return guarded(() -> ifCurrent(IndexFolder.of(host, root), new ArchiveReader(root, listener::warned), work));
    }

    /** For work that needs only the turns with certain terms. Where the index cannot answer soon, it scans. */
    public <T> T search(Supplier<Predicate<String>> terms, Work<T> work) {
        return guarded(() -> {
            ArchiveReader archive = new ArchiveReader(root, listener::warned);
            Optional<T> answer = ifCurrent(IndexFolder.of(host, root), archive, work);
            return answer.isPresent() ? answer.get() : scan(archive, Optional.of(terms.get()), work);
        });
    }

    private <T> Optional<T> ifCurrent(IndexFolder folder, ArchiveReader archive, Work<T> work) {
        return ifSound(folder, archive, () -> discard(folder), store -> {
            Backlog backlog = Backlog.of(store, archive, listener::warned);
            if (backlog.isEmpty()) {
                return Optional.of(askSaved(folder, store, archive, work));
            }
            return backlog.ledgerBytes() <= SMALL_LEDGER && backlog.fileBytes() <= SMALL_LAG && catchUp(folder, archive)
                    ? ifSound(folder, archive, () -> {}, newer -> Optional.of(askSaved(folder, newer, archive, work)))
                    : Optional.empty();
        });
    }

    private boolean catchUp(IndexFolder folder, ArchiveReader archive) {
        try (Lock lock = folder.lock(MOMENT, () -> {});
                Directory documents = folder.open();
                Indexer indexer = new Indexer(documents, archive, listener)) {
            Backlog backlog = indexer.follow();
            if (backlog.fileBytes() > SMALL_LAG) {
                return false;
            }
            indexer.read(backlog, Optional.empty());
            return true;
        } catch (IOException | UncheckedIOException | Failure busyOrReadOnly) {
            return false;
        }
    }

    private <T> T scan(ArchiveReader archive, Optional<Predicate<String>> only, Work<T> work) throws IOException {
        try (Directory memory = new ByteBuffersDirectory();
                Indexer indexer = new Indexer(memory, archive, listener)) {
            indexer.read(indexer.follow(), only);
            return ask(indexer.view(), archive, true, work);
        }
    }

    private Health build(IndexFolder folder, ArchiveReader archive, boolean afresh) throws IOException {
        Reading<Store> checked = store -> {
            store.requireSound();
            return Optional.of(store);
        };
        if (afresh || ifSound(folder, archive, this::sayDamaged, checked).isEmpty()) {
            folder.clear();
        }
        folder.deleteFormerIndex();
        if (root.isInitialised()) {
            Forgotten.copyInto(
                    root,
                    archive.subtrees().stream()
                            .filter(other -> !archive.isOwn(other.name()))
                            .toList());
        }
        try (Directory documents = folder.open();
                Indexer indexer = new Indexer(documents, archive, listener)) {
            indexer.read(indexer.follow(), Optional.empty());
            Backlog left = indexer.backlog();
            if (!left.troubled().isEmpty()) {
                listener.warned(
                        Formats.count(left.troubled().size(), "stored file") + " could not be read whole, such as "
                                + left.troubled().get(0).content()
                                + ". \"recall verify\" tells more; what it repairs is indexed then.");
            }
            return healthOf(indexer.view(), left);
        }
    }

    /** Asks the index that is on disk, and leaves there the summaries that the work has made. */
    private <T> T askSaved(IndexFolder folder, Store store, ArchiveReader archive, Work<T> work) {
        T answer = ask(store, archive, false, work);
        store.summaries().saveIn(folder);
        return answer;
    }

    private <T> T ask(Store store, ArchiveReader archive, boolean scanned, Work<T> work) {
        return work.on(new SearchIndex(host, store, archive, new ClientFolders(host, root), listener::warned, scanned));
    }

    private static Health healthOf(Store store, Backlog backlog) {
        List<String> speechless = store.files(Tag.SPEECHLESS.term()).stream()
                .map(file -> file.machine() + ": " + file.origin().source() + "/"
                        + file.origin().path())
                .distinct()
                .sorted()
                .toList();
        List<String> wrappers = store.chunks(Tag.HAS_UNKNOWN_WRAPPER.term(), hash -> true).stream()
                .flatMap(chunk -> chunk.turns().stream()
                        .filter(turn -> turn.has(Mark.UNKNOWN_WRAPPER))
                        .map(turn -> chunk.client() + " " + turn.tool()))
                .distinct()
                .sorted()
                .toList();
        return new Health(
                store.state().conversations(),
                store.state().turns(),
                backlog.fileBytes() + backlog.troubledBytes(),
                backlog.ledgerBytes() == 0 && !backlog.parsersChanged(),
                speechless,
                wrappers);
    }

    /** Nothing if there is no index of this version, if it cannot be read, or if it has what is now forgotten. */
    private static <T> Optional<T> ifSound(
            IndexFolder folder, ArchiveReader archive, Runnable ifDamaged, Reading<T> reading) {
        if (!folder.exists()) {
            return Optional.empty();
        }
        try (Directory documents = folder.open();
                Store store = Store.open(documents).orElse(null)) {
            return store == null || !store.state().forgotten().equals(archive.forgottenDigest())
                    ? Optional.empty()
                    : store.checking(() -> reading.from(store));
        } catch (IOException e) {
            if (Store.isDamage(e)) {
                ifDamaged.run();
            }
            return Optional.empty();
        }
    }

    private void discard(IndexFolder folder) {
        try (Lock lock = folder.lock(Duration.ZERO, () -> {})) {
            sayDamaged();
            folder.clear();
        } catch (DiskException | Failure e) {
            // Whoever holds the lock meets the same damage.
        }
    }

    private void sayDamaged() {
        listener.warned("the index is damaged, and is built again.");
    }

    private static Throwable causeOf(Exception error) {
        return error instanceof UncheckedIOException wrapper ? requireNonNull(wrapper.getCause()) : error;
    }

    private static <T> T guarded(Step<T> step) {
        try {
            return step.run();
        } catch (DiskException e) {
            throw e.asFailure();
        } catch (IOException | UncheckedIOException e) {
            throw new Failure(
                    "cannot use the search index: " + causeOf(e).getMessage()
                            + ". Check the disk's free space, and run \"recall index --rebuild\"; the archive is not affected.",
                    e);
        }
    }
}
