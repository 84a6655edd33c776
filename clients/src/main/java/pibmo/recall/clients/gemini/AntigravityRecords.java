package pibmo.recall.clients.gemini;

import java.util.List;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads Antigravity's readable copies of a conversation, one step to a line. */
final class AntigravityRecords implements RecordReader {
    private static final Pattern REQUEST = Pattern.compile("(?s)<USER_REQUEST>(.*?)(?:</USER_REQUEST>|$)");
    private static final Pattern TIMES = Pattern.compile("(?m)^(Created|Completed) At: .*\\n?");
    private static final Pattern CHILD = Pattern.compile("\"conversationId\":\\s*\"([\\w-]{8,64})\"");
    private static final Pattern FAILED = Pattern.compile("failed with exit code|(?i)exit code:? -?[1-9]");

    @Override
    public void read(JsonValue step, ParseState state, List<Turn> turns) {
        state.timed(step.get("created_at"));
        String id = step.text("step_index") + step.text("created_at");
        String content = step.text("content");
        switch (step.text("type")) {
            case "USER_INPUT" ->
                turns.add(Turn.of(
                        Role.USER,
                        "",
                        REQUEST.matcher(content)
                                .results()
                                .findFirst()
                                .map(request -> request.group(1))
                                .orElse(content)));
            case "PLANNER_RESPONSE" -> {
                turns.add(Turn.of(Role.THINKING, id, step.text("thinking")));
                turns.add(Turn.of(Role.ASSISTANT, id, content));
                for (JsonValue call : step.get("tool_calls").items()) {
                    turns.add(ToolCalls.of(id + turns.size(), call.text("name"), call.get("args")));
                    state.cwd(call.get("args").text("Cwd").replace("\"", ""));
                }
            }
            case "CHECKPOINT", "EPHEMERAL_MESSAGE", "CONVERSATION_HISTORY", "SYSTEM_MESSAGE" -> {}
            default ->
                turns.add(Turn.of(Role.TOOL_OUTPUT, id, TIMES.matcher(content).replaceAll(""))
                        .failing(step.text("type").equals("RUN_COMMAND")
                                && FAILED.matcher(content).find()));
        }
        if (step.text("type").equals("INVOKE_SUBAGENT")) {
            state.children(CHILD.matcher(content)
                    .results()
                    .map(child -> child.group(1))
                    .toList());
        }
    }
}
