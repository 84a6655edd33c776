package pibmo.recall.transcript.parse;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.transcript.Event;
import pibmo.recall.transcript.RemoteName;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;

/** Remembers what a file has said so far about its conversation. A setter ignores an empty text, unless it says otherwise. */
public final class ParseState {
    private static final int SAVED_FIELDS = 7;

    private static final int MOST_RECENT = 96;

    private String session;
    private String agent;
    private String cwd = "";
    private String branch = "";
    private String remote = "";
    private String forkedFrom = "";
    private final Notes notes = new Notes(Integer.MAX_VALUE);
    private final Notes recent = new Notes(MOST_RECENT);
    private long time;

    // These hold for one record.
    private String title = "";
    private SessionInfo.TitleRank titleRank = SessionInfo.TitleRank.NONE;
    private boolean moved;
    private String about = "";
    private int record;
    private List<String> children = List.of();
    private final List<Usage> usage = new ArrayList<>(0);

    /** Starts with what the file's path suggests, for records that name no conversation. */
    public ParseState(String session, String agent) {
        this.session = latest(session, "");
        this.agent = latest(agent, "");
    }

    public String session() {
        return session;
    }

    public void session(String found) {
        session = latest(found, session);
    }

    public boolean isSubagent() {
        return !agent.isEmpty();
    }

    /** An empty name means the conversation's own agent. */
    public void agent(String found) {
        agent = found.isEmpty() ? "" : latest(found, agent);
    }

    public void cwd(String found) {
        cwd = latest(found, cwd);
    }

    /** For a record that says nothing of the folder of those before it. */
    public void forgetCwd() {
        cwd = "";
    }

    public void movedTo(String folder) {
        cwd(folder);
        moved = true;
    }

    public void branch(String found) {
        branch = latest(found, branch);
    }

    /** Takes the address of the repository's remote. */
    public void remote(String address) {
        remote = latest(RemoteName.of(address), remote);
    }

    /** For the records of a fork that are its own, after those that it replays. */
    public void notForked() {
        forkedFrom = "";
    }

    public void forkedFrom(String found) {
        forkedFrom = latest(found, forkedFrom);
    }

    /** For a record that belongs to another conversation than those around it. */
    public void about(String other) {
        about = latest(other, "");
    }

    /** Takes the id by which other records name this one. */
    public void identified(String id) {
        record = Turn.anchorOf(id);
    }

    public void children(List<String> ids) {
        children = ids;
    }

    /** Ignores a request without tokens, which has not been answered. */
    public void used(Usage request) {
        if (!request.isEmpty()) {
            usage.add(request);
        }
    }

    /** Moves this record's requests to its events. */
    void addUsageTo(List<Event> events) {
        events.addAll(usage);
        usage.clear();
    }

    public long time() {
        return time;
    }

    /** What a reader keeps from record to record, under a few fixed names. */
    public Notes notes() {
        return notes;
    }

    /** The same under any names, of which only the latest are kept. */
    public Notes recent() {
        return recent;
    }

    public void titled(String text, SessionInfo.TitleRank rank) {
        title = text.isEmpty() ? "" : Text.clean(text);
        titleRank = text.isBlank() ? SessionInfo.TitleRank.NONE : rank;
    }

    /** Takes what {@link #save} gave, or an empty text. */
    void restore(String saved) {
        String[] fields = saved.split("\0", -1);
        if (fields.length == SAVED_FIELDS + 2) {
            session = fields[0];
            agent = fields[1];
            cwd = fields[2];
            branch = fields[3];
            forkedFrom = fields[4];
            time = Long.parseLong(fields[5]);
            remote = fields[6];
            notes.restore(fields[SAVED_FIELDS]);
            recent.restore(fields[SAVED_FIELDS + 1]);
        }
    }

    String save() {
        return String.join(
                "\0",
                session,
                agent,
                cwd,
                branch,
                forkedFrom,
                Long.toString(time),
                remote,
                notes.save(),
                recent.save());
    }

    SessionInfo endRecord() {
        SessionInfo info = new SessionInfo(
                about.isEmpty() ? session : about,
                agent,
                cwd,
                moved,
                branch,
                remote,
                forkedFrom,
                time,
                title,
                titleRank,
                children,
                record);
        about = "";
        record = 0;
        titled("", SessionInfo.TitleRank.NONE);
        moved = false;
        children = List.of();
        return info;
    }

    /** A name from a record, if it has one, and otherwise the one so far. */
    public static String latest(String found, String soFar) {
        return found.isEmpty() || found.equals(soFar) ? soFar : Text.head(Text.clean(found.replace('\0', ' ')), 1000);
    }

    /** Takes ISO 8601, or seconds or milliseconds since 1970. */
    public void timed(JsonValue stamp) {
        long number = stamp.number(0);
        if (number > 0) {
            time = number < 100_000_000_000L ? number * 1000 : number;
        } else if (stamp.isText()) {
            try {
                String text = stamp.text();
                time = Instant.parse(
                                text.endsWith("Z")
                                        ? text.replace(' ', 'T')
                                        : text.replace(' ', 'T').replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2"))
                        .toEpochMilli();
            } catch (DateTimeException | ArithmeticException e) {
                // It keeps the time of the record before.
            }
        }
    }
}
