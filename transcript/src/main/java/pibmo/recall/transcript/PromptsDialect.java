package pibmo.recall.transcript;

import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Every client's list of typed prompts, and Codex's list of titles. */
final class PromptsDialect implements Dialect {
    private static final long DAY = Duration.ofDays(1).toMillis();

    /** A command with nothing to say, and the stand-in for a paste that the transcript has whole. */
    private static final Pattern NO_PROMPT =
            Pattern.compile("/[a-z-]+\\s*|/(rename|chat|model|resume|cd|branch|fork) .*|\\[Pasted text #[^]]*]\\s*");

    @Override
    public void read(Node row, Setting setting, List<Turn> turns) {
        setting.timed(row.first("timestamp", "ts"));
        setting.cwd = Setting.latest(row.first("project", "workspace").text(), "");
        // Old rows name no conversation, so a project's prompts of one day make one.
        String day = HexFormat.of().toHexDigits(Text.hash(setting.cwd, Long.toString(setting.time / DAY))) + "-prompts";
        setting.session = Setting.latest(
                row.first("sessionId", "session_id", "conversationId", "id").text(), day);
        setting.titled(row.text("thread_name"), Setting.TitleRank.CHOSEN);
        String text = row.first("display", "text", "message").text();
        for (Map.Entry<String, Node> paste : row.get("pastedContents").fields().entrySet()) {
            if (paste.getValue().get("content").isText()) {
                text = text.replaceFirst(
                        "\\[Pasted text #" + Pattern.quote(paste.getKey()) + "\\b[^]]*]",
                        Matcher.quoteReplacement(paste.getValue().text("content")));
            }
        }
        if (!NO_PROMPT.matcher(text).matches()) {
            turns.add(Turn.of(Role.USER, "", text));
        }
    }
}
