package pibmo.recall.history.index;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.ledger.Action;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.ledger.LedgerFile;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Format;

/** Keeps the index's list of files in step with the ledgers. It reads only the lines that are new. */
@SuppressWarnings("EnumOrdinal") // The index is built anew whenever such an order changes.
record LedgerFollower(Sqlite db, Stores stores, Consumer<String> warn) {
    /** Far enough back for a line that was half written at the last look. A line that is taken twice changes nothing. */
    private static final int OVERLAP = 16 * 1024;

    private record Seen(long length, long inode) {}

    private record News(String machine, LedgerFile month, long offset, long inode) {}

    /** How many bytes of the ledgers have not been read. */
    long unreadBytes() throws SQLException {
        return news().stream()
                .mapToLong(news -> Math.max(1, news.month().length() - news.offset()))
                .sum();
    }

    void follow() throws SQLException {
        for (News news : news()) {
            db.transaction(() -> {
                try {
                    news.month()
                            .<SQLException>readFrom(
                                    Math.max(0, news.offset() - OVERLAP), (entry, line) -> take(news.machine(), entry));
                    db.update(
                            "INSERT OR REPLACE INTO ledgers VALUES (?, ?, ?, ?)",
                            news.machine(),
                            news.month().name(),
                            news.month().length(),
                            news.inode());
                } catch (DiskException | Failure e) {
                    warn.accept("part of " + news.machine() + " is left out: " + e.getMessage());
                }
            });
        }
    }

    private List<News> news() throws SQLException {
        List<News> news = new ArrayList<>();
        for (Subtree subtree : stores.subtrees()) {
            try {
                if (!stores.isOwn(subtree)) {
                    subtree.refuseLinks();
                }
                for (LedgerFile month : new Ledger(subtree).months()) {
                    Seen seen = db
                            .query(
                                    "SELECT length, inode FROM ledgers WHERE machine = ? AND month = ?",
                                    row -> new Seen(row.getLong(1), row.getLong(2)),
                                    subtree.name(),
                                    month.name())
                            .stream()
                            .findFirst()
                            .orElse(new Seen(0, 0));
                    long inode = FileStat.of(month.path()).inode();
                    if (seen.length() != month.length()) {
                        // A repair or a replicator writes a new file, with lines in any place.
                        news.add(new News(
                                subtree.name(),
                                month,
                                seen.inode() == inode && seen.length() < month.length() ? seen.length() : 0,
                                inode));
                    }
                }
            } catch (DiskException e) {
                warn.accept(subtree.name() + " is left out: " + e.getMessage());
            }
        }
        return news;
    }

    private void take(String machine, Entry entry) throws SQLException {
        String path = entry.file().path().text();
        Optional<Format> format = Format.of(entry.client(), path);
        if (format.isEmpty() || !(entry.change().state() instanceof State.Stored stored)) {
            return;
        }
        db.update(
                """
                INSERT INTO files (machine, stored, client, source, path, format, length, modified, seq) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)
                ON CONFLICT DO UPDATE SET length = excluded.length, modified = excluded.modified WHERE excluded.length > length""",
                machine,
                stored.path().bytes(),
                entry.client(),
                entry.file().source(),
                path,
                format.get().ordinal(),
                stored.content().length(),
                entry.change().modified().getEpochSecond() * 1000);
        db.update(
                "UPDATE files INDEXED BY files_by_path SET deleted = ?1, seq = ?2 WHERE path = ?3 AND machine = ?4 AND source = ?5 AND seq < ?2",
                entry.change().action() == Action.VANISHED,
                entry.sequence(),
                path,
                machine,
                entry.file().source());
    }
}
