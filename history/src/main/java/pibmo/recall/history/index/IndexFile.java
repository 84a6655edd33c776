package pibmo.recall.history.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/** Where the index lies, and its tables. Any change to them or to what is indexed raises the version, which rebuilds it. */
public record IndexFile(Path folder) {
    private static final int VERSION = 1;

    // The words are stemmed and split before SQLite sees them. It keeps no text and no positions: the archive has
    // those.
    private static final String TABLES = """
        CREATE TABLE ledgers (machine TEXT, month TEXT, length INTEGER, inode INTEGER, PRIMARY KEY (machine, month));
        CREATE TABLE files (
            id INTEGER PRIMARY KEY, machine TEXT, stored BLOB, client TEXT, source TEXT, path TEXT, format INTEGER,
            length INTEGER, modified INTEGER, seq INTEGER, deleted INTEGER DEFAULT 0, read INTEGER DEFAULT 0,
            resume INTEGER DEFAULT 0, setting BLOB DEFAULT x'', turns INTEGER DEFAULT 0, substance INTEGER DEFAULT 0,
            UNIQUE (machine, stored));
        CREATE INDEX files_by_path ON files (path);
        CREATE INDEX unread_files ON files (id) WHERE read < length;
        CREATE TABLE conversations (
            id INTEGER PRIMARY KEY, session TEXT UNIQUE, client TEXT, parent INTEGER DEFAULT 0, forked_from TEXT DEFAULT '',
            cwd TEXT DEFAULT '', project_key TEXT DEFAULT '', branch TEXT DEFAULT '', title TEXT DEFAULT '',
            title_rank INTEGER DEFAULT 0, first INTEGER DEFAULT 0, last INTEGER DEFAULT 0, turns INTEGER DEFAULT 0);
        CREATE TABLE holdings (conversation INTEGER, file INTEGER, own INTEGER, PRIMARY KEY (conversation, file)) WITHOUT ROWID;
        CREATE TABLE turns (
            id INTEGER PRIMARY KEY, file INTEGER, offset INTEGER, hash INTEGER, time INTEGER, ref INTEGER, agent TEXT,
            tool TEXT, failed INTEGER, call INTEGER);
        CREATE INDEX turns_by_hash ON turns (hash);
        CREATE TABLE touches (turn INTEGER, path TEXT, edited INTEGER, PRIMARY KEY (turn, path)) WITHOUT ROWID;
        CREATE TABLE secrets (fingerprint TEXT, turn INTEGER, kind TEXT, PRIMARY KEY (fingerprint, turn)) WITHOUT ROWID;
        CREATE TABLE projects (key TEXT PRIMARY KEY, folder TEXT) WITHOUT ROWID;
        CREATE VIRTUAL TABLE words USING fts5(terms, content = '', detail = none, columnsize = 0, tokenize = ascii);
        INSERT INTO words (words, rank) VALUES ('hashsize', 4194304), ('automerge', 16), ('crisismerge', 32);
        PRAGMA user_version = %d""".formatted(VERSION);

    /** A consolidated root is only read, so its index goes to the user's cache. */
    public static IndexFile of(Host host, Root root) {
        if (!root.isCopy()) {
            ConfigFile.read(root);
            return new IndexFile(root.folder().resolve("index"));
        }
        String digits =
                RunningHash.digits(Links.resolve(root.folder()).toString().getBytes(UTF_8), 16);
        return new IndexFile(host.cacheHome().resolve("pibmo/recall/index-" + digits));
    }

    static Sqlite inMemory() throws SQLException {
        Sqlite db = Sqlite.inMemory();
        db.script(TABLES);
        return db;
    }

    Lock lock(Duration patience, Runnable waiting) throws DiskException {
        Disk.createFolders(folder);
        return Lock.acquire(folder.resolve("index.lock"), patience, waiting);
    }

    /** Nothing if there is none of this version. */
    Optional<Sqlite> open() throws SQLException {
        if (!Files.isRegularFile(database())) {
            return Optional.empty();
        }
        Sqlite db = Sqlite.open(database());
        try {
            if (db.number("PRAGMA user_version") == VERSION) {
                db.script("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -40000; PRAGMA journal_size_limit = 0");
                return Optional.of(db);
            }
        } catch (SQLException e) {
            db.abandon();
            throw e;
        }
        db.abandon();
        return Optional.empty();
    }

    /** The caller holds the lock. */
    Sqlite create() throws SQLException, DiskException {
        delete();
        OpenFile.create(database()).close();
        try (Sqlite db = Sqlite.open(database())) {
            // So that a search can read while a run writes.
            db.query("PRAGMA journal_mode = WAL", row -> row.getString(1));
            db.transaction(() -> db.script(TABLES));
        }
        return open().orElseThrow();
    }

    /** The caller holds the lock. */
    void delete() throws DiskException {
        for (String suffix : List.of("", "-wal", "-shm", "-journal")) {
            Disk.delete(folder.resolve(database().getFileName() + suffix));
        }
    }

    private Path database() {
        return folder.resolve("search.db");
    }
}
