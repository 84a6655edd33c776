package pibmo.recall.clients.gemini;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads Gemini CLI's chats. Its log can withdraw messages, but what was said stays said, so removals are not obeyed. */
final class GeminiRecords implements RecordReader {
    private static final Pattern FOLDER =
            Pattern.compile("(?:Workspace Directories:\\**\\s*- |working in the directory: )(/[^\\n]+)");
    private static final Pattern FAILED = Pattern.compile("(?m)^Exit Code: -?[1-9]");
    private static final Pattern WRAPPING = Pattern.compile("</?untrusted_context>|(?m)^Process Group PGID: \\d+$");

    /** Compressing or resuming a chat writes its messages out again, quicker than anyone types or answers. */
    private static final long REPLAY_MILLISECONDS = 200;

    @Override
    public void read(JsonValue row, ParseState state, List<Turn> turns) {
        JsonValue header = row.get("$set").exists() ? row.get("$set") : row;
        if (row.get("sessionId").exists()) {
            // A subagent's file lies in a folder that is named after its parent.
            state.session(state.isSubagent() ? "" : row.text("sessionId"));
        }
        long before = state.time();
        state.timed(row.first("timestamp", "ts", "startTime"));
        state.titled(state.isSubagent() ? "" : header.text("summary"), SessionInfo.TitleRank.MADE);
        header.get("messages").items().forEach(message -> message(message, state, turns));
        message(row, state, turns);
        if (state.time() - before < REPLAY_MILLISECONDS) {
            turns.replaceAll(turn -> turn.copiedWithin(Turn.ANY_TIME));
        }
    }

    @Override
    public boolean isBookkeeping(JsonValue row) {
        return !row.first("content", "parts", "type").exists()
                || row.text("type").equals("info")
                || row.get("content").prose().startsWith("<session_context>");
    }

    private static void message(JsonValue row, ParseState state, List<Turn> turns) {
        String speaker = row.first("type", "role").text();
        JsonValue content = row.first("content", "parts");
        row.get("thoughts")
                .items()
                .forEach(thought -> turns.add(
                        Turn.of(Role.THINKING, "", thought.text("subject") + "\n" + thought.text("description"))));
        String text = content.items().stream()
                .filter(part -> !part.get("thought").isTrue())
                .map(JsonValue::prose)
                .collect(Collectors.joining());
        switch (speaker) {
            case "user" ->
                turns.add(typed(
                        row.get("displayContent").exists()
                                ? row.get("displayContent").prose()
                                : text,
                        state));
            case "gemini", "model" ->
                turns.add(Turn.of(text.startsWith("Got it. Thanks for the ") ? Role.NOTE : Role.ASSISTANT, "", text));
            case "info", "error", "warning" ->
                turns.add(Turn.of(Role.NOTE, "", text.startsWith("Request cancelled") ? Turn.INTERRUPTED : text));
            default -> {}
        }
        for (JsonValue call : row.get("toolCalls").items()) {
            turns.add(ToolCalls.of(call.text("id"), call.text("name"), call.get("args")));
            call.get("result").items().forEach(result -> turns.add(output(result, call.text("id"))));
        }
        if (row.get("type").exists()) {
            content.items().stream()
                    .filter(part -> part.get("functionResponse").exists())
                    .forEach(part -> turns.add(output(part, "")));
        }
    }

    private static Turn typed(String text, ParseState state) {
        if (text.startsWith("<session_context>") || text.startsWith("This is the Gemini CLI. We are setting up")) {
            FOLDER.matcher(text).results().findFirst().ifPresent(folder -> state.cwd(folder.group(1)));
            return Turn.of(Role.NOTE, "", "");
        }
        return Turn.of(
                text.contains("<state_snapshot>") || text.startsWith("System: Please continue") ? Role.NOTE : Role.USER,
                "",
                text);
    }

    private static Turn output(JsonValue result, String callId) {
        JsonValue response = result.get("functionResponse").get("response");
        String text = response.exists()
                ? (response.first("output", "error").isText()
                        ? response.first("output", "error").text()
                        : response.flat())
                : result.prose();
        return Turn.of(
                        Role.TOOL_OUTPUT,
                        ParseState.latest(result.get("functionResponse").text("id"), callId),
                        WRAPPING.matcher(text).replaceAll(""))
                .failing(response.get("error").exists() || FAILED.matcher(text).find());
    }
}
