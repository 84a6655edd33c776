package pibmo.recall.history.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.transcript.Heading;

/** Brings an index up to date with the ledgers. Each commit holds whole rows and where to go on, so a kill costs little. */
record Indexer(Sqlite db, Stores stores, Listener listener) {
    private static final int BATCHES_PER_COMMIT = 400;

    /** The files that have bytes to read, and can be reached. */
    List<StoredFile> unread() throws SQLException {
        return db.query(StoredFile.SELECT + "WHERE read < length ORDER BY format, path, id", StoredFile::from).stream()
                .filter(file -> stores.has(file.machine()))
                .toList();
    }

    LedgerFollower ledgers() {
        return new LedgerFollower(db, stores, listener::warned);
    }

    /** With {@code only}, it keeps just the turns that have such a term, which is how the archive is scanned. */
    void read(List<StoredFile> files, Optional<Predicate<String>> only) throws SQLException {
        if (files.isEmpty()) {
            return;
        }
        listener.planned(files.stream().mapToLong(StoredFile::unread).sum());
        IndexWriter writer =
                new IndexWriter(db, turn -> only.isEmpty() || !turn.terms().isEmpty());
        List<String> troubles = new ArrayList<>();
        AtomicLong done = new AtomicLong();
        AtomicBoolean more = new AtomicBoolean(true);
        try (Extractor extractor = new Extractor(stores, files, only.orElse(term -> true))) {
            while (more.get()) {
                db.transaction(() -> {
                    for (int count = 0; count < BATCHES_PER_COMMIT && more.get(); count++) {
                        Optional<Extractor.Batch> batch = extractor.next();
                        more.set(batch.isPresent());
                        if (batch.isPresent()) {
                            writer.add(batch.get());
                            report(batch.get(), done, troubles);
                        }
                    }
                    writer.saveConversations();
                });
            }
        }
        db.transaction(this::findProjects);
        if (!troubles.isEmpty()) {
            listener.warned(Formats.count(troubles.size(), "file") + " could not be read, and will be tried again: "
                    + troubles.get(0) + ". \"recall verify\" tells more.");
        }
    }

    private void report(Extractor.Batch batch, AtomicLong done, List<String> troubles) {
        if (batch.end() == Extractor.End.UNREADABLE) {
            troubles.add(batch.trouble());
        }
        listener.reached(
                batch.end() == Extractor.End.NOT_YET
                        ? done.get() + Math.max(0, batch.resume() - batch.file().resume())
                        : done.addAndGet(batch.file().unread()));
    }

    /** Some files name their project only by a slug or a hash, which other conversations' folders explain. */
    private void findProjects() throws SQLException {
        if (db.number("SELECT count(*) FROM conversations WHERE cwd = '' AND project_key != ''") == 0) {
            return;
        }
        for (String folder : db.query(
                "SELECT cwd FROM conversations WHERE cwd != '' UNION SELECT folder FROM projects",
                row -> row.getString(1))) {
            db.update(
                    "INSERT OR IGNORE INTO projects VALUES (?1, ?3), (?2, ?3)",
                    Heading.claudeSlug(folder),
                    RunningHash.of(folder.getBytes(UTF_8)).sha256(),
                    folder);
        }
        db.update("UPDATE conversations SET cwd = folder FROM projects WHERE cwd = '' AND key = project_key");
    }
}
