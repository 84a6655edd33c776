package pibmo.recall.clients.vscode;

import java.util.List;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads Copilot's own copy of a chat. It lacks the outputs, so it counts only where the editor's file is lost. */
final class VsCodeEvents implements RecordReader {
    @Override
    public void read(JsonValue event, ParseState state, List<Turn> turns) {
        state.timed(event.get("timestamp"));
        JsonValue data = event.get("data");
        if (event.text("type").equals("user.message")) {
            turns.add(Turn.of(Role.USER, "", data.text("content")));
        } else if (event.text("type").equals("assistant.message")) {
            turns.add(Turn.of(Role.ASSISTANT, "", data.text("content")));
            data.get("toolRequests")
                    .items()
                    .forEach(call ->
                            turns.add(ToolCalls.of(call.text("toolCallId"), call.text("name"), call.get("arguments"))));
        }
        turns.replaceAll(turn -> turn.with(Mark.INCOMPLETE));
    }

    @Override
    public boolean isBookkeeping(JsonValue event) {
        return event.text("type").startsWith("session.");
    }
}
