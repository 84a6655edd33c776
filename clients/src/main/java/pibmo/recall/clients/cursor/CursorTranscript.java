package pibmo.recall.clients.cursor;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.ContentBlocks;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.Tags;
import pibmo.recall.transcript.parse.ToolCalls;

/**
 * Reads a transcript of Cursor's agent, which has no times, no folder and mostly no outputs.
 *
 * @param slug the name that Cursor made of the project's folder
 */
record CursorTranscript(String slug) implements RecordReader {
    private static final Pattern QUERY = Pattern.compile("(?s)<user_query>(.*)</user_query>");

    /** It stands for the model's reasoning. */
    private static final Pattern WITHHELD = Pattern.compile("(?m)^\\[REDACTED]$");

    private static final int LONGEST_PATH = 1024;

    @Override
    public void read(JsonValue line, ParseState state, List<Turn> turns) {
        for (JsonValue block : line.get("message").get("content").items()) {
            if (!ContentBlocks.isText(block)) {
                findProject(block.get("input"), state);
                turns.add(
                        block.text("type").equals("tool_use")
                                ? ToolCalls.of("", block.text("name"), block.get("input"))
                                        .answering(block.text("id"))
                                : ContentBlocks.turnOf(block));
            } else if (line.text("role").equals("user")) {
                prompt(block.prose(), turns);
            } else {
                turns.add(Turn.of(
                        Role.ASSISTANT, "", WITHHELD.matcher(block.prose()).replaceAll("")));
            }
        }
        turns.replaceAll(turn -> Repeats.numbered(turn, state));
    }

    private static void prompt(String text, List<Turn> turns) {
        Matcher query = QUERY.matcher(text);
        if (query.find()) {
            turns.add(Turn.of(Role.USER, "", query.group(1)));
            turns.add(Turn.injected(
                    "client", Tags.fields(Tags.without("timestamp", query.replaceFirst(""), time -> {}))));
        } else {
            turns.add(
                    Tags.isAllWrapped(text)
                            ? Turn.injected("client", Tags.fields(text))
                            : Turn.of(Role.USER, "", text));
        }
    }

    /** A slug cannot be turned back into a folder, but a path in a call may start with the folder that has this slug. */
    private void findProject(JsonValue arguments, ParseState state) {
        String path = Text.head(
                        arguments
                                .first("path", "file_path", "target_directory", "working_directory")
                                .text(),
                        LONGEST_PATH)
                + "/";
        for (int end = path.indexOf('/', 1); path.startsWith("/") && end > 0; end = path.indexOf('/', end + 1)) {
            if (CursorFiles.slugOf(path.substring(0, end)).equals(slug)) {
                state.cwd(path.substring(0, end));
                return;
            }
        }
    }
}
