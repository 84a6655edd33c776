package pibmo.recall.history.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Format;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Secrets;
import pibmo.recall.transcript.Setting;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;

/** Adds rows to the index, each turn once, however many files and machines hold it. */
final class IndexWriter {
    /** Codex writes its two copies of a turn within this of each other. Other clients' copies have the very same time. */
    private static final long SAME_MOMENT = Duration.ofSeconds(5).toMillis();

    private static final int CALLS_AT_ONCE = 100;

    private record Copies(long count, long nearest, long id) {}

    private final Sqlite db;
    private final Predicate<Extractor.Digest> wanted;
    private final Map<String, Draft> drafts = new HashMap<>();

    /** Turns that are not {@code wanted} are only counted. */
    IndexWriter(Sqlite db, Predicate<Extractor.Digest> wanted) {
        this.db = db;
        this.wanted = wanted;
    }

    void add(Extractor.Batch batch) throws SQLException {
        StoredFile file = batch.file();
        String key = file.format().projectKey(file.path());
        Map<Long, Boolean> holdings = new HashMap<>();
        for (Extractor.Row row : batch.rows()) {
            if (file.format() == Format.PROJECT_ROOT) {
                for (Extractor.Digest folder : row.turns()) {
                    db.update("INSERT OR REPLACE INTO projects VALUES (?, ?)", key, folder.opening());
                }
            } else if (!row.turns().isEmpty()
                    || row.facts().moved()
                    || row.facts().titleRank() != Setting.TitleRank.NONE) {
                Setting.Facts facts = row.facts();
                boolean isOwn = (file.format().isTranscript()
                                || file.format() == Format.MEMORY
                                || file.format() == Format.CHECKPOINT)
                        && facts.agent().isEmpty()
                        && !facts.forkedFrom().equals(facts.session());
                holdings.merge(add(file, key, row).id, isOwn, Boolean::logicalOr);
            }
        }
        for (Map.Entry<Long, Boolean> holding : holdings.entrySet()) {
            db.update(
                    "INSERT INTO holdings VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET own = max(own, excluded.own)",
                    holding.getKey(),
                    file.id(),
                    holding.getValue());
        }
        if (batch.end() != Extractor.End.UNREADABLE) {
            db.update(
                    "UPDATE files SET read = ?, resume = ?, setting = ?, turns = turns + ?, substance = substance + ? WHERE id = ?",
                    batch.end() == Extractor.End.REACHED ? file.length() : file.read(),
                    batch.resume(),
                    batch.setting().getBytes(UTF_8),
                    batch.rows().stream().mapToInt(row -> row.turns().size()).sum(),
                    batch.rows().stream().filter(Extractor.Row::substantial).count(),
                    file.id());
        }
    }

    /** Must come before each commit. */
    void saveConversations() throws SQLException {
        for (Draft draft : drafts.values()) {
            draft.save(db);
        }
        drafts.clear();
    }

    private Draft add(StoredFile file, String key, Extractor.Row row) throws SQLException {
        Draft draft = draft(row.facts().session(), file);
        draft.learn(row.facts(), key);
        for (String child : row.facts().children()) {
            db.update(
                    "UPDATE conversations SET parent = ?1 WHERE id = ?2 AND id != ?1", draft.id, draft(child, file).id);
        }
        boolean timed = row.facts().time() != 0;
        long time = timed
                ? row.facts().time()
                : file.format() == Format.TOOL_RESULT ? draft.within(file.modified()) : file.modified();
        for (Extractor.Digest turn : row.turns()) {
            if (!wanted.test(turn) || insertIfNew(draft, file, row, turn, time)) {
                draft.count(turn);
                // An mtime dates only what has no date of its own.
                if (timed || !draft.isDated() || file.format() == Format.MEMORY) {
                    draft.date(time);
                }
            }
        }
        return draft;
    }

    private boolean insertIfNew(Draft draft, StoredFile file, Extractor.Row row, Extractor.Digest turn, long time)
            throws SQLException {
        Copies copies = copies(draft, file, turn, time);
        boolean canRecur =
                row.facts().time() != 0 && !turn.unique() && file.format().isTranscript();
        boolean answersNewCall =
                turn.role() == Role.TOOL_OUTPUT && draft.newCall > copies.id() && draft.newCallFile == file.id();
        if (turn.role() == Role.TOOL_CALL) {
            draft.newCall = 0;
        }
        if (copies.count() == 0
                || (canRecur
                        && (answersNewCall || copies.nearest() > (file.format() == Format.CODEX ? SAME_MOMENT : 0)))) {
            insert(draft, file, row, turn, time, copies.count());
            return true;
        }
        if (turn.failed()) {
            db.update("UPDATE turns SET failed = 1 WHERE id = ?", copies.id());
        }
        return false;
    }

    /** A checkpoint does not say which conversation it copies, so it is compared with all. */
    private Copies copies(Draft draft, StoredFile file, Extractor.Digest turn, long time) throws SQLException {
        boolean anywhere = file.format() == Format.CHECKPOINT;
        return db.query(
                        "SELECT count(*), min(abs(time - ?)), max(id) FROM turns INDEXED BY turns_by_hash WHERE hash = ? AND id BETWEEN ? AND ?",
                        row -> new Copies(row.getLong(1), row.getLong(2), row.getLong(3)),
                        time,
                        turn.hash(),
                        anywhere ? 0 : TurnId.first(draft.id),
                        anywhere ? Long.MAX_VALUE : TurnId.last(draft.id))
                .get(0);
    }

    private void insert(
            Draft draft, StoredFile file, Extractor.Row row, Extractor.Digest turn, long time, long saidBefore)
            throws SQLException {
        if (draft.turns >= TurnId.MOST_TURNS) {
            throw new Failure("the conversation " + draft.session + " has more than " + TurnId.MOST_TURNS
                    + " turns, which is more than the index can number.");
        }
        long id = TurnId.of(draft.id, draft.turns, turn.length(), turn.role());
        int ref = Long.hashCode(Text.hash(draft.session, turn.hash() + " " + saidBefore));
        db.update(
                "INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                id,
                file.id(),
                row.offset(),
                turn.hash(),
                time,
                ref,
                row.facts().agent(),
                turn.tool(),
                turn.failed(),
                turn.call());
        if (turn.role() == Role.TOOL_CALL) {
            draft.newCall = id;
            draft.newCallFile = file.id();
        }
        if (turn.failed() && turn.call() != 0) {
            // An edit that was refused, or did not apply, is none.
            db.update(
                    "DELETE FROM touches WHERE turn IN (SELECT id FROM turns WHERE id BETWEEN ? AND ? AND call = ?)",
                    TurnId.of(draft.id, Math.max(0, draft.turns - CALLS_AT_ONCE), 0, Role.USER),
                    id,
                    turn.call());
        }
        if (!turn.terms().isEmpty()) {
            db.update("INSERT INTO words (rowid, terms) VALUES (?, ?)", id, turn.terms());
        }
        for (Turn.Touch touch : turn.touches()) {
            boolean relative = !touch.path().startsWith("/")
                    && !touch.path().startsWith("~")
                    && !row.facts().cwd().isEmpty();
            String path =
                    (relative ? row.facts().cwd() + "/" : "") + touch.path().replaceFirst("^\\./", "");
            db.update("INSERT OR IGNORE INTO touches VALUES (?, ?, ?)", id, Secrets.mask(path), touch.edited());
        }
        for (Extractor.Secret secret : turn.secrets()) {
            db.update("INSERT OR IGNORE INTO secrets VALUES (?, ?, ?)", secret.fingerprint(), id, secret.kind());
        }
    }

    private Draft draft(String session, StoredFile file) throws SQLException {
        Draft draft = drafts.get(session);
        if (draft == null) {
            draft = Draft.load(db, session, file.client());
            drafts.put(session, draft);
        }
        return draft;
    }
}
