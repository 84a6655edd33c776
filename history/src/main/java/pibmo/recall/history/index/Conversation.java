package pibmo.recall.history.index;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Objects;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Text;

/**
 * One conversation, whatever files hold it.
 *
 * @param number its row in this index
 * @param parent the row of the conversation whose subagent it is, or 0
 * @param deleted whether no machine's client still has it
 */
public record Conversation(
        long number,
        String id,
        String client,
        long parent,
        String forkedFrom,
        String cwd,
        String branch,
        String title,
        Instant first,
        Instant last,
        long turns,
        String machine,
        boolean deleted) {
    static final String DELETED =
            "NOT EXISTS (SELECT 1 FROM holdings JOIN files ON files.id = file WHERE conversation = c.id AND own AND NOT deleted)";

    static final String SELECT =
            "SELECT c.*, (SELECT machine FROM holdings JOIN files ON files.id = file WHERE conversation = c.id ORDER BY own DESC, deleted, files.id) AS machine, "
                    + DELETED + " AS deleted FROM conversations AS c ";

    static Conversation from(ResultSet row) throws SQLException {
        String title = row.getString("title");
        return new Conversation(
                row.getLong("id"),
                row.getString("session"),
                row.getString("client"),
                row.getLong("parent"),
                row.getString("forked_from"),
                row.getString("cwd"),
                row.getString("branch"),
                title.isEmpty() ? "(untitled)" : title,
                Instant.ofEpochMilli(row.getLong("first")),
                Instant.ofEpochMilli(row.getLong("last")),
                row.getLong("turns"),
                Objects.toString(row.getString("machine"), ""),
                row.getBoolean("deleted"));
    }

    /** Such as {@code 0f3a91c2:e0418b49}. It follows from the conversation's id and the turn's text alone. */
    public String ref(Place turn) {
        return Text.head(id, 8) + ":" + HexFormat.of().toHexDigits(turn.ref());
    }

    /** Its folder, for people. */
    public String project(Host host) {
        return cwd.isEmpty() ? "no project" : host.abbreviate(cwd);
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("session_id", id)
                .put("client", client)
                .put("machine", machine)
                .put("cwd", cwd.isEmpty() ? null : cwd)
                .put("branch", branch.isEmpty() ? null : branch)
                .put("title", title)
                .put("started", first)
                .put("time", last)
                .put("turns", turns)
                .put("forked_from", forkedFrom.isEmpty() ? null : forkedFrom)
                .put("source_deleted", deleted);
    }
}
