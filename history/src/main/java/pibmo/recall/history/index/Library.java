package pibmo.recall.history.index;

import java.io.IOException;
import java.io.InputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Secrets;
import pibmo.recall.transcript.Setting;
import pibmo.recall.transcript.TranscriptReader;
import pibmo.recall.transcript.Turn;

/** Answers questions about conversations. Text comes from the archive's own files, and only masked unless asked. */
public final class Library {
    private static final Pattern REF = Pattern.compile("(.+):([0-9a-fA-F]{8})");
    public static final String OUT_OF_REACH =
            "[its text is in a file that is out of reach or damaged; \"recall verify\" tells which]";

    /** Without a prompt, a turn or two are only the stub of a subagent's warm-up. */
    static final String LISTED = "turns > IIF(title_rank > 0, 0, 2) AND parent = 0 AND session NOT LIKE '%-memory'";

    private static final String IN_CONVERSATION = "id BETWEEN ? AND ?";

    /** What a user named: a conversation, and perhaps one of its turns. */
    public record Target(Conversation conversation, Optional<Place> turn) {}

    /** A tool call that edited or read a file. */
    public record Touch(long turn, String path, boolean edited) {}

    public record Sighting(String fingerprint, String kind, long turn) {}

    public record Size(long conversations, long turns, List<String> machines) {}

    private final Sqlite db;
    private final Stores stores;
    private final boolean scanned;

    Library(Sqlite db, Stores stores, boolean scanned) {
        this.db = db;
        this.stores = stores;
        this.scanned = scanned;
    }

    public static boolean isRef(String typed) {
        return REF.matcher(typed.strip()).matches() && !typed.contains("/");
    }

    /** Whether the archive was read instead of an index. */
    public boolean wasScanned() {
        return scanned;
    }

    public Size size(Filter filter) throws SQLException {
        List<String> machines = db.query("SELECT DISTINCT machine FROM ledgers", row -> row.getString(1));
        return db.query(
                        "SELECT sum(" + LISTED + "), sum(turns) FROM conversations AS c WHERE turns > 0 AND "
                                + Filter.CONDITION,
                        row -> new Size(row.getLong(1), row.getLong(2), machines),
                        filter.values())
                .get(0);
    }

    /** The latest first, without subagents and memory files. */
    public List<Conversation> conversations(Filter filter, int limit) throws SQLException {
        return db.query(
                Conversation.SELECT + "WHERE " + LISTED + " AND " + Filter.CONDITION + " ORDER BY last DESC LIMIT "
                        + limit,
                Conversation::from,
                filter.values());
    }

    public Conversation conversation(long number) throws SQLException {
        return db.query(Conversation.SELECT + "WHERE id = ?", Conversation::from, number)
                .get(0);
    }

    /** The conversation itself, or the one whose subagent it is. */
    public Conversation topOf(long number) throws SQLException {
        Conversation found = conversation(number);
        return found.parent() == 0 ? found : conversation(found.parent());
    }

    /** Like {@link #find}, but gives the conversation whose subagent it is. */
    public Conversation topOf(String typed) throws SQLException {
        return topOf(find(typed).conversation().number());
    }

    /** Whether this machine's client had it at the last sync. */
    public boolean isHere(Conversation conversation) throws SQLException {
        return db
                .query(
                        "SELECT machine FROM holdings JOIN files ON files.id = file WHERE conversation = ? AND own AND NOT deleted",
                        row -> row.getString(1),
                        conversation.number())
                .stream()
                .anyMatch(stores::isOwn);
    }

    /** The subagents that their client keeps as conversations of their own. */
    public List<Conversation> childrenOf(Conversation parent) throws SQLException {
        return db.query(Conversation.SELECT + "WHERE parent = ? AND turns > 0", Conversation::from, parent.number());
    }

    /** The files that hold a conversation's own turns, in the order in which they were first kept. */
    public List<Long> versionsOf(Conversation conversation) throws SQLException {
        return db.query(
                "SELECT file FROM holdings WHERE conversation = ? AND own ORDER BY file",
                row -> row.getLong(1),
                conversation.number());
    }

    public Optional<Conversation> withId(String id) throws SQLException {
        return db.query(Conversation.SELECT + "WHERE session = ? AND turns > 0", Conversation::from, id).stream()
                .findFirst();
    }

    /** Takes a ref, or any prefix of an id that only one conversation has. */
    public Target find(String typed) throws SQLException {
        Matcher ref = REF.matcher(typed.strip());
        String prefix = ref.matches() ? ref.group(1) : typed.strip();
        List<Conversation> found = db.query(
                Conversation.SELECT
                        + "WHERE turns > 0 AND lower(substr(session, 1, length(?1))) = lower(?1) ORDER BY session",
                Conversation::from,
                prefix);
        List<Target> targets = new ArrayList<>();
        for (Conversation one : prefix.isEmpty() ? List.<Conversation>of() : found) {
            if (ref.matches()) {
                db.query(
                                Place.SELECT + "WHERE " + IN_CONVERSATION + " AND ref = ? LIMIT 1",
                                Place::from,
                                TurnId.first(one.number()),
                                TurnId.last(one.number()),
                                HexFormat.fromHexDigits(ref.group(2)))
                        .forEach(turn -> targets.add(new Target(one, Optional.of(turn))));
            } else {
                targets.add(new Target(one, Optional.empty()));
            }
        }
        if (targets.isEmpty()) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "the archive has no " + (ref.matches() ? "turn " : "conversation whose id starts with ") + typed
                            + ". \"recall search\" and \"recall list\" give refs and ids.");
        }
        if (targets.size() > 1 && !targets.get(0).conversation().id().equalsIgnoreCase(prefix)) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    typed + " starts the ids of " + targets.size() + " conversations, such as "
                            + targets.get(0).conversation().id() + " and "
                            + targets.get(1).conversation().id() + ". Give more of it.");
        }
        return targets.get(0);
    }

    /** In the order in which they happened. */
    public List<Place> turns(Conversation conversation) throws SQLException {
        return db.query(
                Place.SELECT + "WHERE " + IN_CONVERSATION + " ORDER BY time, id",
                Place::from,
                TurnId.first(conversation.number()),
                TurnId.last(conversation.number()));
    }

    public Place turn(long id) throws SQLException {
        return db.query(Place.SELECT + "WHERE id = ?", Place::from, id).get(0);
    }

    /** Which turn ids a filter lets through. */
    public LongPredicate admitted(Filter filter) throws SQLException {
        if (!filter.narrowsConversations()) {
            return id -> filter.admits(TurnId.role(id));
        }
        Map<Long, Boolean> whole = new HashMap<>();
        db.query(
                        "SELECT id, first >= ?1 AND last < ?2 FROM conversations AS c WHERE " + Filter.CONDITION,
                        row -> Map.entry(row.getLong(1), row.getBoolean(2)),
                        filter.values())
                .forEach(one -> whole.put(one.getKey(), one.getValue()));
        Set<Long> inTime = new HashSet<>();
        for (Map.Entry<Long, Boolean> one : whole.entrySet()) {
            if (!one.getValue()) {
                inTime.addAll(db.query(
                        "SELECT id FROM turns WHERE " + IN_CONVERSATION + " AND time >= ? AND time < ?",
                        row -> row.getLong(1),
                        TurnId.first(one.getKey()),
                        TurnId.last(one.getKey()),
                        filter.from(),
                        filter.to()));
            }
        }
        return id -> filter.admits(TurnId.role(id))
                && (whole.getOrDefault(TurnId.conversation(id), false) || inTime.contains(id));
    }

    /** The turns that match an FTS5 expression, those of the conversations that were indexed last first. */
    public long[] postings(String match, LongPredicate admitted, int most) throws SQLException {
        LongStream.Builder ids = LongStream.builder();
        int found = 0;
        long below = Long.MAX_VALUE;
        // Many to a row, since each row costs several calls into SQLite.
        for (int page = most; page == most && found < most; ) {
            String list = db.query(
                            "SELECT coalesce(group_concat(rowid), '') FROM (SELECT rowid FROM words WHERE words MATCH ? AND rowid < ? ORDER BY rowid DESC LIMIT ?)",
                            row -> row.getString(1),
                            match,
                            below,
                            most)
                    .get(0);
            page = 0;
            for (int start = 0, end; start < list.length(); start = end + 1, page++) {
                end = list.indexOf(',', start) < 0 ? list.length() : list.indexOf(',', start);
                below = Long.parseLong(list, start, end, 10);
                if (found < most && admitted.test(below)) {
                    ids.add(below);
                    found++;
                }
            }
        }
        return ids.build().toArray();
    }

    public List<Touch> touches(Conversation conversation) throws SQLException {
        return db.query(
                "SELECT * FROM touches WHERE turn BETWEEN ? AND ?",
                Library::touch,
                TurnId.first(conversation.number()),
                TurnId.last(conversation.number()));
    }

    /** Of files whose path ends with these names, or of which a tool gave only the end. */
    public List<Touch> touchesOf(String suffix) throws SQLException {
        return db.query(
                "SELECT * FROM touches WHERE path = ?1 OR substr(path, -length(?2)) = ?2 OR substr(?1, -length(path) - 1) = '/' || path",
                Library::touch,
                suffix,
                "/" + suffix);
    }

    public List<Touch> edits() throws SQLException {
        return db.query("SELECT * FROM touches WHERE edited", Library::touch);
    }

    public List<Sighting> secrets() throws SQLException {
        return db.query(
                "SELECT fingerprint, kind, turn FROM secrets",
                row -> new Sighting(row.getString(1), row.getString(2), row.getLong(3)));
    }

    /** Where a file lies, from the root that has it. */
    public String pathOf(long id) throws SQLException {
        StoredFile file = file(id);
        return stores.pathOf(file.machine(), file.stored());
    }

    /** The path in its client's folder that a conversation's own file had last, or empty. */
    public String currentPathOf(Conversation conversation) throws SQLException {
        return db
                .query(
                        "SELECT path FROM holdings JOIN files ON files.id = file WHERE conversation = ? AND own ORDER BY deleted, seq DESC",
                        row -> row.getString(1),
                        conversation.number())
                .stream()
                .findFirst()
                .orElse("");
    }

    /** The turns' texts by their ids. One whose file is out of reach or damaged is left out. */
    public Map<Long, String> texts(Collection<Place> turns, boolean reveal) throws SQLException {
        Map<Long, String> texts = new HashMap<>();
        read(turns, (place, turn) -> texts.put(place.id(), reveal ? turn.text() : Secrets.mask(turn.text())));
        return texts;
    }

    /** Like {@link #texts}, but gives the whole turns, which are not masked. */
    public void read(Collection<Place> turns, BiConsumer<Place, Turn> found) throws SQLException {
        for (Map.Entry<Long, List<Place>> inFile :
                turns.stream().collect(Collectors.groupingBy(Place::file)).entrySet()) {
            StoredFile file = file(inFile.getKey());
            // A file that cannot be entered in the middle is read once for all of its turns.
            boolean once = file.path().endsWith(".zst");
            for (List<Place> together : inFile.getValue().stream()
                    .collect(Collectors.groupingBy(turn -> once ? 0 : turn.offset()))
                    .values()) {
                read(file, together, found);
            }
        }
    }

    private void read(StoredFile file, List<Place> turns, BiConsumer<Place, Turn> found) {
        List<Place> wanted = new ArrayList<>(turns);
        LongSummaryStatistics offsets = turns.stream().mapToLong(Place::offset).summaryStatistics();
        try (InputStream in = stores.open(file.machine(), file.stored(), file.length())) {
            new TranscriptReader(file.format(), file.path(), new Setting()).read(in, offsets.getMin(), row -> {
                for (Turn turn : row.turns()) {
                    wanted.stream()
                            .filter(place -> place.hash() == turn.hash())
                            .forEach(place -> found.accept(place, turn));
                    wanted.removeIf(place -> place.hash() == turn.hash());
                }
                return !wanted.isEmpty() && row.offset() <= offsets.getMax();
            });
        } catch (IOException outOfReach) {
            // The caller says so in the text's place.
        }
    }

    private StoredFile file(long id) throws SQLException {
        return db.query(StoredFile.SELECT + "WHERE id = ?", StoredFile::from, id)
                .get(0);
    }

    private static Touch touch(ResultSet row) throws SQLException {
        return new Touch(row.getLong(1), row.getString(2), row.getBoolean(3));
    }
}
