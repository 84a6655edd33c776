package pibmo.recall.clients.qwen;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.Attachments;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.Tags;
import pibmo.recall.transcript.parse.ToolCalls;

/**
 * Reads Qwen Code's records.
 *
 * @param own the id in the file's path
 */
record QwenRecords(String own) implements RecordReader {
    private static final Pattern SAVED_FILE = Pattern.compile("saved to: [^\\n]*/([^/\\s]+\\.output)");
    private static final Pattern SHELL_REPORT = Pattern.compile(
            "(?s)Command: .*?\\nDirectory: [^\\n]*\\nOutput: (.*)\\nError: \\(none\\)\\nExit Code: (\\d+)\\nSignal: [^\\n]*\\nProcess Group PGID: [^\\n]*");
    private static final Pattern FAILED = Pattern.compile("(?m)^Exit Code: -?[1-9]");
    private static final String HOOK_CONTEXT = "<qwen:user-prompt-submit-context>";
    private static final String AFTER_SUMMARY = "Resume the prior task using the summary above";

    @Override
    public void read(JsonValue row, ParseState state, List<Turn> turns) {
        // A fork starts with a copy of its origin's rows, which stay that conversation's.
        String origin = row.get("forkedFrom").text("sessionId");
        state.forkedFrom(origin);
        state.session(origin.isEmpty() ? own : origin);
        state.cwd(row.text("cwd"));
        state.branch(row.text("gitBranch"));
        state.timed(row.get("timestamp"));
        JsonValue parts = row.get("message").get("parts");
        switch (row.text("type")) {
            case "user" -> fromUser(row, parts, state, turns);
            case "assistant" -> parts.items().forEach(part -> turns.add(fromModel(part)));
            case "tool_result" -> parts.items().forEach(part -> output(part.get("functionResponse"), state, turns));
            case "system" -> fromClient(row, row.get("systemPayload"), state, turns);
            default -> {}
        }
    }

    @Override
    public boolean isBookkeeping(JsonValue row) {
        return row.text("type").equals("system");
    }

    @Override
    public boolean ignores(String parent, String field) {
        return field.equals("toolCallResult") || field.equals("snapshot");
    }

    /** A prompt has no subtype unless it was typed during a reply. Notifications, timers and goals have theirs. */
    private static void fromUser(JsonValue row, JsonValue parts, ParseState state, List<Turn> turns) {
        String subtype = row.text("subtype");
        JsonValue payload = row.get("systemPayload");
        if (!subtype.isEmpty() && !subtype.equals("mid_turn_user_message") && !subtype.equals("realtime_message")) {
            turns.add(Turn.injected("client", Tags.unwrapped(parts.prose())));
            return;
        }
        String sent = parts.prose();
        int context = sent.lastIndexOf("\n" + HOOK_CONTEXT);
        String words = payload.text("displayText").isEmpty()
                ? sent.substring(0, context < 0 ? sent.length() : context)
                : payload.text("displayText");
        turns.add(Attachments.addTo(Turn.of(Role.USER, "", words), parts).at(placeOf(row, state)));
        if (context >= 0) {
            turns.add(Turn.injected("hook", Tags.inside("qwen:user-prompt-submit-context", sent.substring(context))));
        }
    }

    private static Turn fromModel(JsonValue part) {
        JsonValue call = part.get("functionCall");
        return call.exists()
                ? ToolCalls.of(call.text("id"), call.text("name"), call.get("args"))
                : Turn.of(part.get("thought").isTrue() ? Role.THINKING : Role.ASSISTANT, "", part.text("text"));
    }

    private static void output(JsonValue result, ParseState state, List<Turn> turns) {
        JsonValue response = result.get("response");
        JsonValue body = response.first("output", "error");
        String text = body.isText() ? body.text() : response.flat();
        Turn output = Turn.of(Role.TOOL_OUTPUT, result.text("id"), text)
                .failing(response.get("error").exists() || FAILED.matcher(text).find())
                .withIf(text.startsWith("[Operation Cancelled]"), Mark.REFUSED);
        Matcher report = SHELL_REPORT.matcher(text);
        Matcher saved = SAVED_FILE.matcher(Text.head(text, 1000));
        if (report.matches()) {
            output = output.showing(
                    report.group(1) + (report.group(2).equals("0") ? "" : "\nExit Code: " + report.group(2)));
        } else if (text.startsWith("Tool output was too large") && saved.find()) {
            state.children(List.of(QwenFiles.idOfOutput(saved.group(1))));
            output = output.at(saved.group(1));
        }
        turns.add(output);
    }

    private static void fromClient(JsonValue row, JsonValue payload, ParseState state, List<Turn> turns) {
        switch (row.text("subtype")) {
            case "ui_telemetry" -> count(row.text("uuid"), payload.get("uiEvent"), state);
            case "custom_title" ->
                state.titled(
                        payload.text("customTitle"),
                        payload.text("titleSource").equals("auto")
                                ? SessionInfo.TitleRank.MADE
                                : SessionInfo.TitleRank.CHOSEN);
            case "rewind" -> turns.add(Turn.notice(Mark.REWINDS, placeOf(row, state), state.time()));
            case "chat_compression" -> turns.add(Turn.of(Role.NOTE, "", Turn.COMPACTED + summaryIn(payload)));
            case "slash_command" -> {
                if (payload.text("phase").equals("invocation")) {
                    turns.add(Turn.of(Role.NOTE, "", payload.text("rawCommand")));
                }
            }
            default -> {}
        }
    }

    /** A rewind has the same parent as the prompt that it takes back. */
    private static String placeOf(JsonValue row, ParseState state) {
        return ParseState.latest(row.text("parentUuid"), "start of " + state.session());
    }

    /** A compression that only drops old outputs has none. */
    private static String summaryIn(JsonValue compression) {
        return compression.get("compressedHistory").items().stream()
                .map(message -> message.get("parts").prose())
                .filter(text -> text.contains(AFTER_SUMMARY) || text.contains("<state_snapshot>"))
                .map(text -> Tags.unwrapped(text.split(AFTER_SUMMARY, -1)[0]))
                .findFirst()
                .orElse("");
    }

    /** Replies repeat these numbers, but only the telemetry has every request, and the models of subagents. */
    private static void count(String request, JsonValue event, ParseState state) {
        if (!event.text("event.name").endsWith(".api_response")) {
            return;
        }
        long input = event.get("input_token_count").number(0);
        long cached = event.get("cached_content_token_count").number(0);
        // Some providers count thoughts as output and some apart, but all have them in the total.
        long output = Math.max(
                event.get("output_token_count").number(0),
                input == 0 ? 0 : event.get("total_token_count").number(0) - input);
        state.used(new Usage(request, event.text("model"), Math.max(0, input - cached), output, cached, 0));
    }
}
