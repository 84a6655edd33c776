package pibmo.recall.transcript;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;

/** What a file has said so far about its conversation. A reading that goes on later starts from a saved one. */
public final class Setting {
    /** A title counts only against one of the same or a lower rank. */
    public enum TitleRank {
        NONE,
        PROMPT,
        MADE,
        CHOSEN
    }

    String session = "";
    String agent = "";
    String cwd = "";
    String branch = "";
    String forkedFrom = "";
    long ownRowsFrom;
    long time;

    // These hold for one record.
    String title = "";
    TitleRank titleRank = TitleRank.NONE;
    boolean moved;
    List<String> children = List.of();

    /**
     * What holds for the turns of one record.
     *
     * @param agent the subagent that speaks, or empty
     * @param moved whether the conversation itself has moved to {@code cwd}
     * @param time in milliseconds since 1970, or 0 if no record has had one
     * @param children conversations that are this one's subagents
     */
    public record Facts(
            String session,
            String agent,
            String cwd,
            boolean moved,
            String branch,
            String forkedFrom,
            long time,
            String title,
            TitleRank titleRank,
            List<String> children) {}

    public static Setting restore(String saved) {
        Setting setting = new Setting();
        String[] fields = saved.split("\0", -1);
        if (fields.length == 7) {
            setting.session = fields[0];
            setting.agent = fields[1];
            setting.cwd = fields[2];
            setting.branch = fields[3];
            setting.forkedFrom = fields[4];
            setting.ownRowsFrom = Long.parseLong(fields[5]);
            setting.time = Long.parseLong(fields[6]);
        }
        return setting;
    }

    public String save() {
        return String.join(
                "\0", session, agent, cwd, branch, forkedFrom, Long.toString(ownRowsFrom), Long.toString(time));
    }

    Facts endRecord() {
        Facts facts = new Facts(session, agent, cwd, moved, branch, forkedFrom, time, title, titleRank, children);
        titled("", TitleRank.NONE);
        moved = false;
        children = List.of();
        return facts;
    }

    void titled(String text, TitleRank rank) {
        title = text.isEmpty() ? "" : Text.clean(text);
        titleRank = text.isBlank() ? TitleRank.NONE : rank;
    }

    /** A name from a record, if it has one, and otherwise the one so far. */
    static String latest(String found, String soFar) {
        return found.isEmpty() || found.equals(soFar) ? soFar : Text.head(Text.clean(found.replace('\0', ' ')), 1000);
    }

    /** Takes ISO 8601, or seconds or milliseconds since 1970. */
    void timed(Node stamp) {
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
