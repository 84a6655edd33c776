package pibmo.recall.clients.claude;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads Claude Code's transcripts, from version 1.0 on. */
final class ClaudeRecords implements RecordReader {
    private static final Pattern INJECTED = Pattern.compile(
            "(?s)<(system-reminder|ide_selection|ide_opened_file|command-message|local-command-caveat)>.*?</\\1>|</?pasted_content[^>]*>");
    private static final Pattern COMMAND =
            Pattern.compile("(?s).*<command-name>(.*?)</command-name>(?:.*<command-args>(.*?)</command-args>)?.*");
    private static final Pattern OUTPUT = Pattern.compile("<(local-command-std|bash-std|task-notification|task-id)");
    private static final Set<String> BOOKKEEPING = Set.of(
            "summary",
            "file-history-snapshot",
            "queue-operation",
            "system",
            "attachment",
            "progress",
            "mode",
            "permission-mode",
            "last-prompt",
            "ai-title",
            "custom-title",
            "agent-name",
            "started",
            "result");

    @Override
    public void read(JsonValue row, ParseState state, List<Turn> turns) {
        // A branch starts with a copy of its origin's rows, which stay that conversation's.
        String origin = row.get("forkedFrom").text("sessionId");
        state.forkedFrom(origin);
        state.session(origin.isEmpty() ? ownId(row) : origin);
        state.cwd(row.text("cwd"));
        state.branch(row.text("gitBranch"));
        if (row.get("isSidechain").exists()) {
            state.agent(row.get("isSidechain").isTrue() ? ParseState.latest(row.text("agentId"), "subagent") : "");
        }
        switch (row.text("type")) {
            case "user", "assistant" -> message(row, state, turns);
            case "ai-title" -> state.titled(row.text("aiTitle"), SessionInfo.TitleRank.MADE);
            case "custom-title" -> state.titled(row.text("customTitle"), SessionInfo.TitleRank.CHOSEN);
            case "relocated" -> state.movedTo(row.text("relocatedCwd"));
            case "attachment" -> queued(row, state, turns);
            default -> {}
        }
    }

    @Override
    public boolean isBookkeeping(JsonValue row) {
        return BOOKKEEPING.contains(row.text("type")) || row.get("isMeta").isTrue();
    }

    private static String ownId(JsonValue row) {
        return row.text("sessionId").startsWith("agent-") ? "" : row.text("sessionId");
    }

    /** What the user typed while the model was at work. */
    private static void queued(JsonValue row, ParseState state, List<Turn> turns) {
        if (row.get("attachment").text("type").equals("queued_command")) {
            state.timed(row.get("timestamp"));
            turns.add(typed(row.get("attachment").get("prompt").prose()));
        }
    }

    private static void message(JsonValue row, ParseState state, List<Turn> turns) {
        state.timed(row.get("timestamp"));
        JsonValue content = row.get("message").isText()
                ? row.get("message")
                : row.get("message").get("content");
        if (row.get("isCompactSummary").isTrue()) {
            turns.add(Turn.of(Role.NOTE, "", content.prose()));
        } else if (!row.get("isMeta").isTrue()) {
            content.items().forEach(block -> block(block, row.text("type").equals("user"), turns));
        }
    }

    private static void block(JsonValue block, boolean fromUser, List<Turn> turns) {
        switch (block.isText() ? "text" : block.text("type")) {
            case "text" -> turns.add(fromUser ? typed(block.prose()) : Turn.of(Role.ASSISTANT, "", block.prose()));
            case "thinking" -> turns.add(Turn.of(Role.THINKING, "", block.text("thinking")));
            case "tool_use", "server_tool_use" ->
                turns.add(ToolCalls.of(block.text("id"), block.text("name"), block.get("input")));
            case "tool_result" ->
                turns.add(Turn.of(
                                Role.TOOL_OUTPUT,
                                block.text("tool_use_id"),
                                withoutInjections(block.get("content").prose()))
                        .failing(block.get("is_error").isTrue()));
            default -> {}
        }
    }

    private static Turn typed(String raw) {
        String text = withoutInjections(raw).strip();
        if (text.startsWith("[Request interrupted")) {
            return Turn.of(Role.NOTE, "", Turn.INTERRUPTED);
        }
        if (text.startsWith("<command-name>")) {
            Matcher command = COMMAND.matcher(text);
            String arguments = command.matches() ? Objects.toString(command.group(2), "") : "";
            return Turn.of(
                    arguments.isBlank() ? Role.NOTE : Role.USER,
                    "",
                    command.replaceFirst("$1 ").strip() + " " + arguments);
        }
        boolean boilerplate = text.equals("Warmup")
                || text.startsWith("Caveat: The messages below")
                || text.startsWith("This session is being continued");
        if (boilerplate || text.startsWith("<local-command-")) {
            return Turn.of(Role.NOTE, "", text);
        }
        return Turn.of(OUTPUT.matcher(text).lookingAt() ? Role.TOOL_OUTPUT : Role.USER, "", text);
    }

    private static String withoutInjections(String text) {
        return text.contains("</") ? INJECTED.matcher(text).replaceAll("") : text;
    }
}
