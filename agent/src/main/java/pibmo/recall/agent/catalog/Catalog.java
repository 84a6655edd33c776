package pibmo.recall.agent.catalog;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.ledger.Change;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Failure;

/** Answers questions about one machine's archive. It always agrees with the ledger, also when the file cannot. */
public final class Catalog implements AutoCloseable {
    @FunctionalInterface
    private interface Question<T> {
        T ask() throws SQLException;
    }

    private final CatalogFile file;
    private final IdleRuns idleRuns;
    private CatalogFile.Opened opened;

    private Catalog(Root root, CatalogFile file, CatalogFile.Opened opened) {
        this.idleRuns = new IdleRuns(root);
        this.file = file;
        this.opened = opened;
    }

    /** The caller holds the root's lock. */
    public static Catalog forWriting(Root root, Ledger ledger, Clock clock, Consumer<String> warn)
            throws DiskException {
        CatalogFile file = new CatalogFile(root.database(), ledger, clock, warn);
        return new Catalog(root, file, file.forWriting());
    }

    public static Catalog forReading(Root root, Ledger ledger, Clock clock) throws DiskException {
        CatalogFile file = new CatalogFile(root.database(), ledger, clock, warning -> {});
        return new Catalog(root, file, file.forReading());
    }

    /** The database, its journal and its seal. */
    public static List<Path> filesIn(Root root) {
        return List.of(root.database(), CatalogFile.journalOf(root.database()), Seal.fileOf(root.database()));
    }

    /** Present if the database could not be believed as it was found, so that the last run may not have ended well. */
    public Optional<Refill> refill() {
        return opened.refill();
    }

    /** For a reader: why the file was of no use, so that all answers come from the ledger. */
    public Optional<String> damage() {
        return opened.damage();
    }

    public long lastSequence() {
        return Math.max(
                answer(() -> files().lastSequence()),
                refill().map(Refill::lastSequence).orElse(0L));
    }

    /** One for each file that is thought to exist in the source. The caller may change the map. */
    public Map<RelativePath, Observation> observations(String source) {
        return answer(() -> files().observations(source));
    }

    public Optional<Change> lastChange(FileId id) {
        return answer(() -> files().lastChange(id));
    }

    /** The newest first. */
    public List<Version> versions(FileId id) {
        return answer(() -> files().versions(id));
    }

    public List<Version> allVersions() {
        return answer(() -> files().allVersions());
    }

    /** All versions of the next few files, in an order that never changes. */
    public List<Version> versionsAfter(FileId id, int files) {
        return answer(() -> files().versionsAfter(id, files));
    }

    /** The bytes of all versions, with some more for each. */
    public long bytesToCheck(long perFile) {
        return answer(() -> files().bytesToCheck(perFile));
    }

    public List<Holding> holdings() {
        return answer(() -> files().holdings());
    }

    /** The newest first. */
    public List<Run> latestRuns(int limit) {
        List<Run> runs = idleRuns.all();
        Collections.reverse(runs);
        runs.addAll(answer(() -> new RunTables(opened.db()).latest(limit)));
        return runs.stream().limit(limit).toList();
    }

    public List<FileId> waitingSince(Instant moment) {
        return answer(() -> files().waitingSince(moment));
    }

    public List<Growth> fastestGrowing(int limit) {
        return answer(() -> files().fastestGrowing(file.clock().instant(), limit));
    }

    /** The archive's recent growth. */
    public long bytesPerDay() {
        return answer(() -> new RunTables(opened.db()).bytesPerDay(file.clock().instant()));
    }

    /** Takes in entries that are already in the ledger, then what was seen, and forgets files that never got there. */
    public void update(List<Entry> entries, Map<FileId, Observation> seen, Set<FileId> gone) throws DiskException {
        write(() -> {
            for (Entry entry : entries) {
                files().apply(entry);
            }
            for (Map.Entry<FileId, Observation> one : seen.entrySet()) {
                files().observe(one.getKey(), one.getValue(), file.clock().instant());
            }
            for (FileId id : gone) {
                files().forget(id);
            }
        });
    }

    public void addRun(Run run) throws DiskException {
        write(() -> {
            for (Run idle : idleRuns.all()) {
                new RunTables(opened.db()).add(idle);
            }
            new RunTables(opened.db()).add(run);
            files().forgetOldGrowth(run.started());
        });
        if (opened.onDisk()) {
            idleRuns.clear();
        }
    }

    /** Closes, and vouches that the database holds every line of the ledger. */
    public void seal() {
        close();
        try {
            if (opened.onDisk()) {
                file.seal().renew();
            }
        } catch (DiskException e) {
            file.warn().accept(e.getMessage() + ". The next run will read the ledger again, which only takes longer.");
        }
    }

    @Override
    public void close() {
        opened.db().abandon();
    }

    private FileTables files() {
        return new FileTables(opened.db());
    }

    private void write(Sqlite.Work<RuntimeException> work) throws DiskException {
        try {
            opened.db().transaction(work);
        } catch (SQLException e) {
            close();
            opened = file.doWithout(e);
        }
    }

    private <T> T answer(Question<T> question) {
        try {
            return question.ask();
        } catch (SQLException e) {
            throw new Failure(
                    "cannot read " + file.file() + ": " + e.getMessage() + ". Run the command again. If this stays,"
                            + " delete that file: it is rebuilt from the ledger.",
                    e);
        }
    }
}
