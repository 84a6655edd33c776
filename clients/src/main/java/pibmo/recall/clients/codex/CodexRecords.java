package pibmo.recall.clients.codex;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionHeader;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.LenientJson;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads every generation of Codex's rollouts. Each message and output is there twice, and both copies give one turn. */
final class CodexRecords implements RecordReader {
    private static final Pattern INJECTED = Pattern.compile(
            "<(environment_context|user_instructions|turn_aborted|subagent_notification|skill|recommended_plugins|permissions instructions)>|</?image( name=[^>]*)?>\\s*$|# AGENTS\\.md instructions");
    private static final Pattern OUTPUT_HEADER = Pattern.compile(
            "(?:(?:Exit code|Wall time|Chunk ID|Process |Original token|Total output|Script (?:completed|failed))[^\\n]*\\n)+Output:\\n?");
    private static final Pattern FAILED = Pattern.compile("(?:Exit code:|exited with code) -?[1-9]|^Script failed");
    private static final Pattern WRAPPED_COMMAND =
            Pattern.compile("(?s)text\\(await tools\\.(\\w+)\\((.*)\\)\\);?\\s*");
    private static final Pattern KNOWN_WITHOUT_TURNS = Pattern.compile(
            "session_meta|turn_context|world_state|token_.*|task_.*|thread_.*|additional_tools|.*[./].*");

    private static final int SECOND_COPY_MILLISECONDS = 5000;

    /** The state's mark is the ordinal of the file's first own row. It is 0 until a {@code session_meta} has been read. */
    private static final long ALL_ROWS = -1;

    @Override
    public void read(JsonValue row, ParseState state, List<Turn> turns) {
        // The first generation has no envelope.
        JsonValue payload = row.get("payload").exists() ? row.get("payload") : row;
        if (row.text("type").equals("session_meta")
                || (row.get("instructions").exists() && row.get("id").exists())) {
            meta(payload, state);
        }
        if (row.get("ordinal").number(Long.MAX_VALUE) < state.mark()) {
            return;
        }
        state.timed(row.first("timestamp", "created_at"));
        if (row.text("type").equals("turn_context")) {
            state.cwd(payload.text("cwd"));
        } else if (row.text("type").equals("compacted")) {
            turns.add(Turn.of(Role.NOTE, "", Turn.COMPACTED + payload.text("message")));
        } else if (row.text("type").equals("event_msg")) {
            event(payload, state, turns);
        } else {
            item(payload, turns);
        }
        turns.replaceAll(turn -> turn.copiedWithin(SECOND_COPY_MILLISECONDS));
    }

    @Override
    public boolean isBookkeeping(JsonValue row) {
        JsonValue payload = row.get("payload");
        return KNOWN_WITHOUT_TURNS.matcher(row.text("type")).matches()
                || KNOWN_WITHOUT_TURNS.matcher(payload.text("type")).matches()
                || payload.text("role").equals("developer")
                || INJECTED.matcher(payload.get("content").prose()).lookingAt();
    }

    /** Takes the payload of a {@code session_meta}, and the id for one that has none. */
    static SessionHeader headerIn(JsonValue meta, String otherwise) {
        String parent = ParseState.latest(
                meta.text("parent_thread_id"),
                meta.get("source").get("subagent").get("thread_spawn").text("parent_thread_id"));
        String id = ParseState.latest(meta.text("id"), otherwise);
        String top = meta.text("session_id").equals(id) ? parent : ParseState.latest(meta.text("session_id"), parent);
        JsonValue base = meta.get("history_base");
        return new SessionHeader(
                id,
                parent,
                parent.isEmpty() ? id : top,
                meta.text("forked_from_id"),
                base.text("thread_id"),
                base.get("end_byte_offset").number(0),
                meta.text("cwd"),
                true);
    }

    /** A subagent's rollout repeats its parent's, so only the first counts. */
    private static void meta(JsonValue meta, ParseState state) {
        if (state.mark() != 0) {
            return;
        }
        SessionHeader header = headerIn(meta, state.session());
        state.session(header.conversation());
        state.agent(header.parent().isEmpty() ? "" : header.id());
        state.forkedFrom(header.parent().isEmpty() ? header.forkedFrom() : "");
        state.cwd(meta.text("cwd"));
        state.branch(meta.get("git").text("branch"));
        long start = meta.get("subagent_history_start_ordinal").number(0);
        state.mark(start > 0 ? start : ALL_ROWS);
    }

    private static void event(JsonValue event, ParseState state, List<Turn> turns) {
        JsonValue item = event.text("type").equals("item_completed") ? event.get("item") : event;
        switch (item.text("type")) {
            case "user_message", "UserMessage" ->
                turns.add(typed(item.first("message", "content").prose()));
            case "agent_message", "AgentMessage", "Plan" ->
                turns.add(Turn.of(
                        Role.ASSISTANT,
                        "",
                        item.first("message", "content", "text").prose()));
            case "agent_reasoning" -> turns.add(Turn.of(Role.THINKING, "", item.text("text")));
            case "exec_command_end", "CommandExecution" ->
                turns.add(Turn.of(
                                Role.TOOL_OUTPUT,
                                "",
                                item.first("aggregated_output", "stdout").text())
                        .failing(item.get("exit_code").number(0) != 0));
            case "turn_aborted" -> turns.add(Turn.of(Role.NOTE, "", Turn.INTERRUPTED));
            case "error" -> turns.add(Turn.of(Role.TOOL_OUTPUT, "", item.text("message")));
            case "thread_name_updated" -> state.titled(item.text("thread_name"), SessionInfo.TitleRank.CHOSEN);
            default -> {}
        }
    }

    private static void item(JsonValue item, List<Turn> turns) {
        switch (item.get("type").exists() ? item.text("type") : "message") {
            case "message" -> message(item, turns);
            case "agent_message" ->
                turns.add(fromAnotherAgent(item.get("content").prose()));
            case "reasoning" ->
                item.get("summary").items().forEach(part -> turns.add(Turn.of(Role.THINKING, "", part.prose())));
            case "function_call", "custom_tool_call", "local_shell_call", "web_search_call", "tool_call" ->
                turns.add(call(item));
            case "function_call_output", "custom_tool_call_output", "tool_result", "function_result" ->
                item.first("output", "result").items().forEach(part -> turns.add(output(part)));
            default -> {}
        }
    }

    private static void message(JsonValue item, List<Turn> turns) {
        JsonValue content = item.first("content", "message");
        if (item.text("role").equals("user")) {
            turns.add(typed(content.items().stream()
                    .map(JsonValue::prose)
                    .filter(text -> !INJECTED.matcher(text.stripLeading()).lookingAt())
                    .collect(Collectors.joining("\n"))));
        } else if (item.text("role").equals("assistant")) {
            turns.add(Turn.of(Role.ASSISTANT, "", content.prose()));
        }
    }

    private static Turn fromAnotherAgent(String text) {
        String task = "Message Type: NEW_TASK";
        return text.startsWith(task)
                ? Turn.of(Role.USER, "", text.substring(task.length()))
                : Turn.of(Role.TOOL_OUTPUT, "", text);
    }

    private static Turn typed(String text) {
        return Turn.of(
                text.startsWith("<user_shell_command>") ? Role.TOOL_OUTPUT : Role.USER,
                "",
                INJECTED.matcher(text).lookingAt() ? "" : text);
    }

    /** The newest models call each tool through a line of JavaScript. */
    private static Turn call(JsonValue item) {
        JsonValue arguments = item.first("arguments", "input", "action");
        String name = ParseState.latest(
                item.text("name"), ParseState.latest(item.get("function").text("name"), item.text("type")));
        Matcher wrapped = WRAPPED_COMMAND.matcher(arguments.text());
        Optional<JsonValue> inner =
                wrapped.matches() ? LenientJson.parse("{\"v\":" + wrapped.group(2) + "}") : Optional.empty();
        return ToolCalls.of(
                item.text("call_id"),
                inner.isPresent() ? wrapped.group(1) : name,
                inner.map(node -> node.get("v")).orElse(arguments));
    }

    private static Turn output(JsonValue part) {
        String text = part.isText() || part.get("type").exists() ? part.prose() : part.flat();
        Matcher header = OUTPUT_HEADER.matcher(text);
        int body = header.lookingAt() ? header.end() : 0;
        JsonValue packed = new JsonValue(text.substring(body)).unpacked();
        boolean failed = FAILED.matcher(text.substring(0, body)).find()
                || packed.get("exit_code")
                                .number(packed.get("metadata").get("exit_code").number(0))
                        != 0;
        // A shortened copy of a script's output, whose event has the whole.
        boolean copy = !part.isText() && text.startsWith("Warning: truncated output");
        return Turn.of(
                        Role.TOOL_OUTPUT,
                        "",
                        copy ? "" : packed.get("output").isText() ? packed.text("output") : packed.flat())
                .failing(failed);
    }
}
