package pibmo.recall.history.index;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Format;

/** The ways to get at a root's conversations: through the index, brought up to date first, or else by a scan. */
@SuppressWarnings("EnumOrdinal") // The index is built anew whenever such an order changes.
public record Index(Host host, Root root, Listener listener) {
    /** A search catches up on this much before it answers. With more, a scan is as quick, and holds no lock. */
    private static final long SMALL_LAG = 64L * 1024 * 1024;

    private static final long SMALL_LEDGER = 4L * 1024 * 1024;
    private static final Duration MOMENT = Duration.ofSeconds(5);
    private static final Duration WHOLE_BUILD = Duration.ofHours(1);

    @FunctionalInterface
    public interface Work<T> {
        T on(Library library) throws SQLException;
    }

    /**
     * How the index stands.
     *
     * @param speechless transcripts that gave no turn although they should have, which is how a new format shows
     */
    public record Health(
            long conversations, long turns, long unreadBytes, boolean ledgersRead, List<String> speechless) {}

    /** Makes the index whole. Fails as busy if another run is still at it after the wait. */
    public Health update(boolean rebuild, Duration patience) {
        return guarded(() -> {
            IndexFile file = IndexFile.of(host, root);
            Stores stores = new Stores(root, listener::warned);
            try (Lock lock = file.lock(patience, listener::waitingForLock)) {
                return buildOrRebuild(file, stores, rebuild);
            }
        });
    }

    /** Nothing if there is no index that can be used. Writes nothing to it. */
    public Optional<Health> health() {
        return guarded(() -> {
            Optional<Sqlite> found = openIfSound(IndexFile.of(host, root));
            if (found.isEmpty()) {
                return Optional.empty();
            }
            try (Sqlite db = found.get()) {
                return Optional.of(healthOf(new Indexer(db, new Stores(root, warning -> {}), listener)));
            } catch (SQLException damaged) {
                return Optional.empty();
            }
        });
    }

    /** For work that needs every turn. It builds the index first if it must, in memory if that cannot be written. */
    public <T> T read(Work<T> work) {
        return guarded(() -> {
            IndexFile file = IndexFile.of(host, root);
            Stores stores = new Stores(root, listener::warned);
            Optional<T> answer = ifCurrent(file, stores, work);
            if (answer.isPresent()) {
                return answer.get();
            }
            try (Lock lock = file.lock(WHOLE_BUILD, listener::waitingForLock)) {
                buildOrRebuild(file, stores, false);
            } catch (DiskException | SQLException e) {
                listener.warned("cannot write the index (" + e.getMessage() + "), so the archive is read instead.");
                return scan(stores, Optional.empty(), work);
            }
            try (Sqlite db = file.open().orElseThrow()) {
                return work.on(new Library(db, stores, false));
            }
        });
    }

    /** Nothing unless the index is up to date, or nearly. */
    public <T> Optional<T> ifReady(Work<T> work) {
        return guarded(() -> ifCurrent(IndexFile.of(host, root), new Stores(root, listener::warned), work));
    }

    /** For work that needs only the turns with certain terms. Where the index cannot answer soon, it scans. */
    public <T> T search(Predicate<String> terms, Work<T> work) {
        return guarded(() -> {
            Stores stores = new Stores(root, listener::warned);
            Optional<T> answer = ifCurrent(IndexFile.of(host, root), stores, work);
            return answer.isPresent() ? answer.get() : scan(stores, Optional.of(terms), work);
        });
    }

    private <T> Optional<T> ifCurrent(IndexFile file, Stores stores, Work<T> work) throws DiskException {
        Optional<Sqlite> found = openIfSound(file);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        try (Sqlite db = found.get()) {
            return catchUp(file, new Indexer(db, stores, listener))
                    ? Optional.of(work.on(new Library(db, stores, false)))
                    : Optional.empty();
        } catch (SQLException e) {
            if (!Sqlite.isOutsideTrouble(e)) {
                discard(file, e);
            }
            return Optional.empty();
        }
    }

    private static boolean catchUp(IndexFile file, Indexer indexer) throws SQLException {
        long ledgers = indexer.ledgers().unreadBytes();
        if (ledgers == 0 && indexer.unread().isEmpty()) {
            return true;
        }
        if (ledgers > SMALL_LEDGER || !isSmall(indexer.unread())) {
            return false;
        }
        try (Lock lock = file.lock(MOMENT, () -> {})) {
            indexer.ledgers().follow();
            List<StoredFile> unread = indexer.unread();
            if (isSmall(unread)) {
                indexer.read(unread, Optional.empty());
            }
            return isSmall(unread);
        } catch (DiskException | Failure busyOrReadOnly) {
            return false;
        }
    }

    private static boolean isSmall(List<StoredFile> unread) {
        return unread.stream().mapToLong(StoredFile::unread).sum() <= SMALL_LAG;
    }

    private <T> T scan(Stores stores, Optional<Predicate<String>> only, Work<T> work) throws SQLException {
        try (Sqlite db = IndexFile.inMemory()) {
            Indexer indexer = new Indexer(db, stores, listener);
            indexer.ledgers().follow();
            indexer.read(indexer.unread(), only);
            return work.on(new Library(db, stores, true));
        }
    }

    private Health buildOrRebuild(IndexFile file, Stores stores, boolean afresh) throws SQLException, DiskException {
        try {
            return build(file, stores, afresh);
        } catch (SQLException e) {
            requireDamage(e);
            return build(file, stores, true);
        }
    }

    private Health build(IndexFile file, Stores stores, boolean afresh) throws SQLException, DiskException {
        Optional<Sqlite> found = afresh ? Optional.empty() : file.open();
        try (Sqlite db = found.isPresent() ? found.get() : file.create()) {
            Indexer indexer = new Indexer(db, stores, listener);
            indexer.ledgers().follow();
            indexer.read(indexer.unread(), Optional.empty());
            return healthOf(indexer);
        }
    }

    private static Health healthOf(Indexer indexer) throws SQLException {
        Sqlite db = indexer.db();
        List<String> speechless = db
                .query(
                        "SELECT format, machine, source, path FROM files WHERE turns = 0 AND substance > 0 AND read = length",
                        row -> Format.values()[row.getInt(1)].isTranscript()
                                ? row.getString(2) + ": " + row.getString(3) + "/" + row.getString(4)
                                : "")
                .stream()
                .filter(name -> !name.isEmpty())
                .toList();
        return new Health(
                db.number("SELECT count(*) FROM conversations WHERE " + Library.LISTED),
                db.number("SELECT sum(turns) FROM conversations"),
                indexer.unread().stream().mapToLong(StoredFile::unread).sum(),
                indexer.ledgers().unreadBytes() == 0,
                speechless);
    }

    private static Optional<Sqlite> openIfSound(IndexFile file) {
        try {
            return file.open();
        } catch (SQLException damaged) {
            return Optional.empty();
        }
    }

    private void discard(IndexFile file, SQLException cause) {
        try (Lock lock = file.lock(Duration.ZERO, () -> {})) {
            requireDamage(cause);
            file.delete();
        } catch (DiskException | SQLException | Failure e) {
            // Whoever holds the lock meets the same damage.
        }
    }

    private void requireDamage(SQLException error) throws SQLException {
        if (Sqlite.isOutsideTrouble(error)) {
            throw error;
        }
        listener.warned("the index is damaged (" + error.getMessage() + "), and is built again.");
    }

    private interface Step<T> {
        T run() throws SQLException, DiskException;
    }

    private static <T> T guarded(Step<T> step) {
        try {
            return step.run();
        } catch (DiskException e) {
            throw e.asFailure();
        } catch (SQLException e) {
            throw new Failure(
                    "cannot use the search index: " + e.getMessage()
                            + ". Check the disk's free space, and run \"recall index --rebuild\"; the archive is not affected.",
                    e);
        }
    }
}
