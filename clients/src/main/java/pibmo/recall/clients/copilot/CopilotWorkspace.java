package pibmo.recall.clients.copilot;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.LenientJson;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.TextParser;

/** Reads a conversation's title from its {@code workspace.yaml}, a flat list of texts that the client writes. */
final class CopilotWorkspace implements TextParser.PieceReader {
    @Override
    public Optional<Turn> read(String yaml, ParseState state) {
        String title = ParseState.latest(field("name", yaml), field("summary", yaml));
        state.timed(new JsonValue(field("updated_at", yaml)));
        state.titled(
                Text.line(title, 200),
                field("user_named", yaml).equals("true") ? SessionInfo.TitleRank.CHOSEN : SessionInfo.TitleRank.MADE);
        return Optional.of(Turn.of(Role.TITLE, "", title).copiedWithin(Turn.ANY_TIME));
    }

    /** A value is plain, in either kind of quotes, or a block, and goes on in the indented lines. It is given as one line. */
    private static String field(String name, String yaml) {
        Matcher field = Pattern.compile("(?ms)^" + name + ": (?:[|>][-+\\d]*$)?(.*?)(?=^\\S|\\z)")
                .matcher(yaml);
        String value = field.find() ? field.group(1).strip().replaceAll("\\s+", " ") : "";
        if (value.length() > 1 && value.startsWith("'") && value.endsWith("'")) {
            return value.substring(1, value.length() - 1).replace("''", "'");
        }
        return value.startsWith("\"") && value.endsWith("\"")
                ? LenientJson.parse("{\"text\":" + value + "}")
                        .map(json -> json.text("text"))
                        .orElse(value)
                : value;
    }
}
