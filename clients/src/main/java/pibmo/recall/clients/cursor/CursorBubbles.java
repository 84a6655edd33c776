package pibmo.recall.clients.cursor;

import java.util.List;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads a conversation of Cursor's editor, as {@link CursorRows} gives it. */
final class CursorBubbles implements RecordReader {
    private static final String MODEL = "model";

    @Override
    public void read(JsonValue record, ParseState state, List<Turn> turns) {
        state.timed(record.get("createdAt"));
        String model = record.first("modelInfo", "modelConfig").text("modelName");
        state.notes().put(MODEL, ParseState.latest(model, state.notes().get(MODEL)));
        if (isBookkeeping(record)) {
            state.cwd(record.get("workspaceIdentifier")
                    .get("uri")
                    .first("fsPath", "path")
                    .text());
            state.titled(record.text("name"), SessionInfo.TitleRank.MADE);
            return;
        }
        String id = record.text("bubbleId");
        if (record.get(CursorRows.DROPPED).isTrue()) {
            turns.add(Turn.notice(Mark.DROPS, id, 0));
            return;
        }
        if (CursorRows.isPrompt(record)) {
            turns.add(
                    Repeats.numbered(Turn.of(Role.USER, "", record.text("text")).at(id), state));
        } else {
            turns.add(Turn.of(
                    Role.THINKING, id + " thinking", record.get("thinking").text("text")));
            turns.add(Repeats.numbered(Turn.of(Role.ASSISTANT, "", record.text("text")), state));
            tool(id, record.get("toolFormerData"), state, turns);
        }
        JsonValue tokens = record.get("tokenCount");
        state.used(new Usage(
                id,
                state.notes().get(MODEL),
                tokens.get("inputTokens").number(0),
                tokens.get("outputTokens").number(0),
                0,
                0));
    }

    @Override
    public boolean isBookkeeping(JsonValue record) {
        return !record.get("bubbleId").exists();
    }

    private static void tool(String id, JsonValue tool, ParseState state, List<Turn> turns) {
        if (tool.text("name").isEmpty()) {
            return;
        }
        JsonValue arguments = tool.text("rawArgs").length() > "{}".length() ? tool.get("rawArgs") : tool.get("params");
        turns.add(
                Repeats.numbered(ToolCalls.of("", tool.text("name"), arguments).answering(id), state));
        JsonValue result = tool.first("result", "error").unpacked();
        JsonValue text = result.first("output", "contents");
        boolean refused = tool.text("userDecision").equals("rejected");
        turns.add(Turn.of(Role.TOOL_OUTPUT, id, (text.isText() ? text : result).flat())
                .failing(refused || tool.text("status").equals("error"))
                .withIf(refused, Mark.REFUSED));
    }
}
