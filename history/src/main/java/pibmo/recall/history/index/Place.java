package pibmo.recall.history.index;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import pibmo.recall.transcript.Role;

/**
 * A turn without its text, and where that lies.
 *
 * @param agent the subagent whose turn it is, or empty
 */
public record Place(
        long id,
        long file,
        long offset,
        long hash,
        Instant time,
        int ref,
        String agent,
        String tool,
        boolean failed,
        long call) {
    static final String SELECT = "SELECT id, file, offset, hash, time, ref, agent, tool, failed, call FROM turns ";

    static Place from(ResultSet row) throws SQLException {
        return new Place(
                row.getLong(1),
                row.getLong(2),
                row.getLong(3),
                row.getLong(4),
                Instant.ofEpochMilli(row.getLong(5)),
                row.getInt(6),
                row.getString(7),
                row.getString(8),
                row.getBoolean(9),
                row.getLong(10));
    }

    public Role role() {
        return TurnId.role(id);
    }

    public long conversation() {
        return TurnId.conversation(id);
    }

    /** A subagent's task has the role of a call too, but no tool and no output. */
    public boolean isCall() {
        return role() == Role.TOOL_CALL && !tool.isEmpty();
    }
}
