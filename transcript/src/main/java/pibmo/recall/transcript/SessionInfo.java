package pibmo.recall.transcript;

import java.util.List;

/**
 * Says whose the turns of one record are, and what else the record tells of that conversation.
 *
 * @param agent the subagent that speaks, or empty
 * @param moved whether the conversation itself has moved to {@code cwd}
 * @param time in milliseconds since 1970, or 0 if no record has had one
 * @param children conversations that are this one's subagents
 */
public record SessionInfo(
        String session,
        String agent,
        String cwd,
        boolean moved,
        String branch,
        String forkedFrom,
        long time,
        String title,
        TitleRank titleRank,
        List<String> children)
        implements Event {
    /** A title counts only against one of the same or a lower rank. */
    public enum TitleRank {
        NONE,
        MADE,
        CHOSEN
    }
}
