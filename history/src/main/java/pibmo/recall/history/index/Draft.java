package pibmo.recall.history.index;

import java.sql.ResultSet;
import java.sql.SQLException;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Secrets;
import pibmo.recall.transcript.Setting;
import pibmo.recall.transcript.Text;

/** A conversation's row while a run adds to it. */
@SuppressWarnings("EnumOrdinal") // The index is built anew whenever such an order changes.
final class Draft {
    private static final int LONGEST_TITLE = 80;

    final long id;
    final String session;
    long turns;

    /** The id of the call that was read last, if it was a new one, and that of its file. */
    long newCall;

    long newCallFile;

    private String forkedFrom;
    private String cwd;
    private String projectKey;
    private String branch;
    private String title;
    private int titleRank;
    private long first;
    private long last;

    private Draft(String session, ResultSet row) throws SQLException {
        this.session = session;
        id = row.getLong("id");
        turns = row.getLong("turns");
        forkedFrom = row.getString("forked_from");
        cwd = row.getString("cwd");
        projectKey = row.getString("project_key");
        branch = row.getString("branch");
        title = row.getString("title");
        titleRank = row.getInt("title_rank");
        first = row.getLong("first");
        last = row.getLong("last");
    }

    static Draft load(Sqlite db, String session, String client) throws SQLException {
        db.update("INSERT OR IGNORE INTO conversations (session, client) VALUES (?, ?)", session, client);
        return db.query("SELECT * FROM conversations WHERE session = ?", row -> new Draft(session, row), session)
                .get(0);
    }

    /** The first folder counts, since that is where the client resumes it. The last branch does. */
    void learn(Setting.Facts facts, String key) {
        cwd = facts.moved() || cwd.isEmpty() ? facts.cwd() : cwd;
        projectKey = projectKey.isEmpty() ? key : projectKey;
        if (!facts.branch().isEmpty()
                && !facts.branch().equals(branch)
                && (facts.agent().isEmpty() || branch.isEmpty())) {
            branch = Secrets.mask(facts.branch());
        }
        forkedFrom =
                facts.forkedFrom().isEmpty() || facts.forkedFrom().equals(session) ? forkedFrom : facts.forkedFrom();
        if (facts.titleRank() != Setting.TitleRank.NONE && facts.titleRank().ordinal() >= titleRank) {
            title(Secrets.mask(facts.title()), facts.titleRank());
        }
    }

    void count(Extractor.Digest turn) {
        if (turn.role() == Role.USER && titleRank == Setting.TitleRank.NONE.ordinal()) {
            title(turn.opening(), Setting.TitleRank.PROMPT);
        }
        turns++;
    }

    void date(long time) {
        first = first == 0 ? time : Math.min(first, time);
        last = Math.max(last, time);
    }

    /** A file's mtime is often that of a later copy. */
    long within(long time) {
        return isDated() ? Math.max(first, Math.min(last, time)) : time;
    }

    boolean isDated() {
        return first != 0;
    }

    void save(Sqlite db) throws SQLException {
        db.update("""
                UPDATE conversations SET forked_from = ?, cwd = ?, project_key = ?, branch = ?, title = ?, title_rank = ?,
                    first = ?, last = ?, turns = ? WHERE id = ?""", forkedFrom, cwd, projectKey, branch, title, titleRank, first, last, turns, id);
    }

    private void title(String text, Setting.TitleRank rank) {
        title = Text.line(text, LONGEST_TITLE);
        titleRank = rank.ordinal();
    }
}
