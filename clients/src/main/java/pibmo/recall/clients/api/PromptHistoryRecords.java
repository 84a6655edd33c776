package pibmo.recall.clients.api;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;

/** Reads every client's list of typed prompts, and Codex's list of titles. */
public final class PromptHistoryRecords implements RecordReader {
    private static final long DAY = Duration.ofDays(1).toMillis();

    /** A command with nothing to say, or one that only changes a setting. */
    private static final Pattern NO_PROMPT = Pattern.compile(
            "/[a-z-]+\\s*|/(rename|chat|model|effort|resume|cd|branch|fork|add-dir|theme|config|export) .*");

    private static final Pattern COMMAND = Pattern.compile("(?s)/[\\w:-]+(?:\\s.*)?|!.*");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\[Pasted (?:text #|Content |Text: )[^]]{1,40}]");

    public static Parser parserFor(FileRole role) {
        return new JsonFileParser(
                JsonFileParser.Form.of(role.path().text()), new PromptHistoryRecords(), () -> new ParseState("", ""));
    }

    /** Makes up a conversation for a paste that is kept in a file of its own. */
    public static String idOfPaste(String hash) {
        return ParseState.latest(hash, "") + "-paste";
    }

    @Override
    public void read(JsonValue row, ParseState state, List<Turn> turns) {
        state.timed(row.first("timestamp", "ts"));
        String cwd = ParseState.latest(row.first("project", "workspace").text(), "");
        state.forgetCwd();
        state.cwd(cwd);
        // Old rows name no conversation, so a project's prompts of one day make one.
        String day = HexFormat.of().toHexDigits(Text.hash(cwd, Long.toString(state.time() / DAY))) + "-prompts";
        state.session(ParseState.latest(
                row.first("sessionId", "session_id", "conversationId", "id").text(), day));
        state.titled(row.text("thread_name"), SessionInfo.TitleRank.CHOSEN);
        String text = row.first("display", "text", "message").text();
        List<String> pastes = new ArrayList<>();
        for (Map.Entry<String, JsonValue> paste :
                row.get("pastedContents").fields().entrySet()) {
            if (paste.getValue().get("content").isText()) {
                text = text.replaceFirst(
                        "\\[Pasted text #" + Pattern.quote(paste.getKey()) + "\\b[^]]*]",
                        Matcher.quoteReplacement(paste.getValue().text("content")));
            } else if (paste.getValue().get("contentHash").isText()) {
                pastes.add(idOfPaste(paste.getValue().text("contentHash")));
            }
        }
        state.children(pastes);
        // The transcript has a command in another form, and a paste whole.
        boolean differs =
                COMMAND.matcher(text).matches() || PLACEHOLDER.matcher(text).find();
        if (!NO_PROMPT.matcher(text).matches()) {
            turns.add(Turn.of(Role.USER, "", text)
                    .withIf(differs, Mark.INCOMPLETE)
                    .withIf(text.startsWith("!"), Mark.ASIDE));
        }
    }
}
