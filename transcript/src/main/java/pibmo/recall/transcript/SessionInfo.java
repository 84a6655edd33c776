package pibmo.recall.transcript;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Says whose the turns of one record are, and what else the record tells of that conversation.
 *
 * @param agent the subagent that speaks, or empty
 * @param moved whether the conversation itself has moved to {@code cwd}
 * @param remote the {@link RemoteName} of its repository, or empty
 * @param time in milliseconds since 1970, or 0 if no record has had one
 * @param record the {@link Turn#anchorOf anchor} by which other records name this one, or 0
 * @param children conversations that are this one's subagents
 */
public record SessionInfo(
        String session,
        String agent,
        String cwd,
        boolean moved,
        String branch,
        String remote,
        String forkedFrom,
        long time,
        String title,
        TitleRank titleRank,
        List<String> children,
        int record)
        implements Event {
    /** After a record's id, it makes up a conversation whose title is that of the one with this record. */
    public static final String TITLE_OF_RECORD = "-title";

    /** With the texts that are shown or indexed passed through a mask. */
    public SessionInfo masked(UnaryOperator<String> mask) {
        return new SessionInfo(
                session,
                agent,
                mask.apply(cwd),
                moved,
                mask.apply(branch),
                mask.apply(remote),
                forkedFrom,
                time,
                mask.apply(title),
                titleRank,
                children,
                record);
    }

    /** A title counts only against one of the same or a lower rank. */
    public enum TitleRank {
        NONE,
        /** It counts only if the conversation has no request. */
        FALLBACK,
        MADE,
        CHOSEN
    }
}
