package pibmo.recall.clients.copilot;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.Tags;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads Copilot CLI's events. Those of subagents are in the same file. */
final class CopilotRecords implements RecordReader {
    private static final Pattern SHELL_STATUS =
            Pattern.compile("<(?:shellId: \\S+ completed|exited) with exit code (-?\\d+)>\\s*\\z");
    private static final Set<String> SPOKEN = Set.of("user.message", "assistant.message", "tool.execution_complete");

    @Override
    public void read(JsonValue row, ParseState state, List<Turn> turns) {
        JsonValue data = row.get("data");
        state.timed(row.get("timestamp"));
        state.agent(ParseState.latest(row.text("agentId"), data.text("parentToolCallId")));
        switch (row.text("type")) {
            case "session.start", "session.resume" -> locate(data.get("context"), state);
            case "session.context_changed" -> locate(data, state);
            case "session.usage_record" -> count(row.text("id"), data.get("usage"), state);
            case "user.message" -> turns.add(fromUser(data, state).at(row.text("parentId")));
            case "assistant.message" -> reply(data, turns);
            case "assistant.reasoning" -> turns.add(Turn.of(Role.THINKING, "", data.text("content")));
            case "tool.user_requested" ->
                turns.add(Turn.of(Role.USER, "", "!" + data.get("arguments").text("command"))
                        .with(Mark.ASIDE));
            case "tool.execution_complete" -> turns.add(output(data));
            case "system.notification" -> turns.add(Turn.injected("client", Tags.unwrapped(data.text("content"))));
            case "session.compaction_complete" -> {
                if (data.get("success").isTrue()) {
                    turns.add(Turn.of(Role.NOTE, "", Turn.COMPACTED + Tags.fields(data.text("summaryContent"))));
                }
            }
            case "session.error" -> turns.add(Turn.of(Role.NOTE, "", data.text("message")));
            case "abort" -> turns.add(Turn.of(Role.NOTE, "", Turn.INTERRUPTED));
            default -> {}
        }
    }

    @Override
    public boolean isBookkeeping(JsonValue row) {
        return row.text("type").contains(".") && !SPOKEN.contains(row.text("type"));
    }

    @Override
    public boolean ignores(String parent, String field) {
        return parent.equals("data") && (field.equals("transformedContent") || field.equals("toolTelemetry"));
    }

    private static void locate(JsonValue context, ParseState state) {
        state.cwd(context.text("cwd"));
        state.branch(context.text("branch"));
    }

    /** A message that names a source is from a skill, a timer or another agent. In a subagent, that is its task. */
    private static Turn fromUser(JsonValue data, ParseState state) {
        String source = data.text("source");
        boolean typed = (source.isEmpty() || source.equals("user"))
                && !data.get("isAutopilotContinuation").isTrue();
        Turn turn = Turn.of(Role.USER, "", data.text("content"));
        if (!typed && !state.isSubagent()) {
            return turn.from(source.startsWith("skill") ? "skill" : "client");
        }
        return turn.showing(turn.text()
                + data.get("attachments").items().stream()
                        .map(file -> "\n[attachment] "
                                + file.first("displayName", "path", "title").text())
                        .collect(Collectors.joining()));
    }

    private static void reply(JsonValue data, List<Turn> turns) {
        turns.add(Turn.of(Role.THINKING, "", data.text("reasoningText")));
        turns.add(Turn.of(Role.ASSISTANT, "", data.text("content")));
        for (JsonValue call : data.get("toolRequests").items()) {
            turns.add(ToolCalls.of(call.text("toolCallId"), call.text("name"), call.get("arguments")));
        }
    }

    private static Turn output(JsonValue data) {
        JsonValue error = data.get("error");
        String text = error.exists()
                ? error.prose() + error.text("message")
                : data.get("result").text("content");
        Matcher status = SHELL_STATUS.matcher(text);
        boolean ended = status.find();
        boolean failed = error.exists() || (ended && !status.group(1).equals("0"));
        Turn output = Turn.of(Role.TOOL_OUTPUT, data.text("toolCallId"), text)
                .failing(failed)
                .withIf(Set.of("rejected", "denied").contains(error.text("code")), Mark.REFUSED);
        if (ended && !failed && status.start() > 0) {
            output = output.showing(text.substring(0, status.start()));
        }
        return data.get("isUserRequested").isTrue() ? output.from("shell") : output;
    }

    /** The client's input includes what came from and went to the cache. */
    private static void count(String request, JsonValue tokens, ParseState state) {
        long read = tokens.get("cacheReadTokens").number(0);
        long written = tokens.get("cacheWriteTokens").number(0);
        state.used(new Usage(
                request,
                tokens.text("model"),
                Math.max(0, tokens.get("inputTokens").number(0) - read - written),
                tokens.get("outputTokens").number(0),
                read,
                written));
    }
}
