package pibmo.recall.clients.codex;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.transcript.SessionHeader;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.Notes;
import pibmo.recall.transcript.parse.ParseState;

/**
 * Tells whose each row of a rollout is. A fork or a subagent may start with a replay of the threads that it comes from,
 * under new times, and that stays theirs.
 */
final class CodexThreads {
    private static final Pattern TIME_ORDERED = Pattern.compile("\\p{XDigit}{8}-\\p{XDigit}{4}-7.*");

    /** The start of such an id is the millisecond in which it was made. */
    private static final int TIME_DIGITS = 13;

    /** A replay is written quicker than this, from row to row. */
    private static final long PAUSE_MILLISECONDS = 1000;

    private static final String OWN = "own";
    private static final String REPLAYED = "replayed";
    private static final String REPLAYING = "replaying";
    private static final String BY_ID = "by id";
    private static final String FIRST_OWN_ROW = "first own row";

    /** What a {@code session_meta} says. */
    private record Rollout(String id, String conversation, String agent, String forkedFrom, String cwd, String branch) {
        static Rollout of(String saved) {
            String[] fields = saved.split("\t", -1);
            return new Rollout(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5]);
        }

        String save() {
            return Stream.of(id, conversation, agent, forkedFrom, cwd, branch)
                    .map(field -> Text.head(field, 1000).replaceAll("[\\t\\n]", " "))
                    .collect(Collectors.joining("\t"));
        }
    }

    private CodexThreads() {}

    /** Takes the payload of a {@code session_meta}, and the id for one that has none. */
    static SessionHeader headerIn(JsonValue meta, String otherwise) {
        String parent = ParseState.latest(
                meta.text("parent_thread_id"),
                meta.get("source").get("subagent").get("thread_spawn").text("parent_thread_id"));
        String id = ParseState.latest(meta.text("id"), otherwise);
        String top = meta.text("session_id").equals(id) ? parent : ParseState.latest(meta.text("session_id"), parent);
        JsonValue base = meta.get("history_base");
        return new SessionHeader(
                id,
                parent,
                parent.isEmpty() ? id : top,
                meta.text("forked_from_id"),
                base.text("thread_id"),
                base.get("end_byte_offset").number(0),
                meta.text("cwd"),
                true);
    }

    /** Takes the payload of a {@code session_meta}. The first is the file's own. */
    static void meta(JsonValue meta, ParseState state) {
        SessionHeader header = headerIn(meta, state.session());
        boolean isSubagent =
                !header.parent().isEmpty() || meta.get("source").get("subagent").exists();
        Rollout rollout = new Rollout(
                header.id(),
                header.conversation(),
                isSubagent ? header.id() : "",
                isSubagent ? "" : header.forkedFrom(),
                meta.text("cwd"),
                meta.get("git").text("branch"));
        Notes notes = state.notes();
        if (!notes.has(OWN)) {
            notes.put(OWN, rollout.save());
            state.remote(meta.get("git").text("repository_url"));
            notes.put(FIRST_OWN_ROW, meta.get("subagent_history_start_ordinal").number(0));
            enter(rollout, false, state);
        } else if (!own(state).id.equals(rollout.id) && notes.number(FIRST_OWN_ROW) == 0) {
            notes.put(
                    REPLAYED,
                    Text.head(notes.get(REPLAYED), 20_000).replaceFirst("[^\\n]+$", "") + rollout.save() + "\n");
            // A subagent gets its task at once, so only a turn's id can tell its replay.
            if (!own(state).forkedFrom.isEmpty()) {
                enter(rollout, true, state);
            }
        }
    }

    /** Whether the file itself says that a row is its parent's. */
    static boolean isInherited(JsonValue row, ParseState state) {
        return row.get("ordinal").number(Long.MAX_VALUE) < state.notes().number(FIRST_OWN_ROW);
    }

    /** Takes a row's turn id or none, and the milliseconds since the row before. Tells whether the row is a replay. */
    static boolean follow(String turn, long pause, ParseState state) {
        Notes notes = state.notes();
        if (!notes.has(REPLAYED)) {
            return false;
        }
        Rollout own = own(state);
        if (TIME_ORDERED.matcher(turn).matches() && TIME_ORDERED.matcher(own.id).matches()) {
            Optional<Rollout> origin = notes.get(REPLAYED)
                    .lines()
                    .map(Rollout::of)
                    .filter(earlier -> timeOf(turn).compareTo(timeOf(own.id)) < 0
                            && timeOf(earlier.id).compareTo(timeOf(turn)) <= 0)
                    .max(Comparator.comparing(Rollout::id));
            enter(origin.orElse(own), origin.isPresent(), state);
            notes.put(REPLAYING, origin.isPresent() ? BY_ID : "");
            notes.put(REPLAYED, origin.isPresent() ? notes.get(REPLAYED) : "");
        } else if (pause > PAUSE_MILLISECONDS && !notes.get(REPLAYING).equals(BY_ID)) {
            enter(own, false, state);
        }
        return notes.has(REPLAYING);
    }

    private static void enter(Rollout rollout, boolean replayed, ParseState state) {
        state.session(rollout.conversation);
        state.agent(rollout.agent);
        state.notForked();
        // Rows that name their own conversation as their origin are a copy of it.
        state.forkedFrom(replayed ? rollout.conversation : rollout.forkedFrom);
        state.cwd(rollout.cwd);
        state.branch(rollout.branch);
        state.notes().put(REPLAYING, replayed);
    }

    private static Rollout own(ParseState state) {
        return Rollout.of(state.notes().get(OWN));
    }

    private static String timeOf(String id) {
        return Text.head(id, TIME_DIGITS).toLowerCase(Locale.ROOT);
    }
}
