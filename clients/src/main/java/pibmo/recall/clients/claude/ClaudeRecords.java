package pibmo.recall.clients.claude;

import java.util.List;
import java.util.Set;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads Claude Code's transcripts, from version 1.0 on. */
final class ClaudeRecords implements RecordReader {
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

    /** The rest of a tool's result is a copy of what the message has. */
    private static final Set<String> OWN_RESULTS = Set.of("questions", "answers", "annotations");

    /** Set from when something leaves the queue until the model replies. */
    private static final String DEQUEUED = "dequeued";

    private static final String LAST_ROW = "last row";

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
        state.identified(state.isSubagent() ? "" : row.text("uuid"));
        switch (row.text("type")) {
            case "user", "assistant" -> message(row, state, turns);
            case "ai-title" -> state.titled(row.text("aiTitle"), SessionInfo.TitleRank.MADE);
            case "custom-title" -> state.titled(row.text("customTitle"), SessionInfo.TitleRank.CHOSEN);
            case "summary" -> summary(row, state);
            case "relocated" -> state.movedTo(row.text("relocatedCwd"));
            case "queue-operation" -> queue(row, state, turns);
            case "attachment" -> delivered(row, state, turns);
            // It repeats a subagent's row, and may be the only copy of that.
            case "progress" -> used(row.get("data").get("message"), state);
            default -> {}
        }
        follow(row, state, turns);
    }

    @Override
    public boolean isBookkeeping(JsonValue row) {
        return BOOKKEEPING.contains(row.text("type")) || row.get("isMeta").isTrue();
    }

    @Override
    public boolean ignores(String parent, String field) {
        return switch (parent) {
            case "toolUseResult" -> !OWN_RESULTS.contains(field);
            case "data" -> !field.equals("message");
            default -> field.equals("snapshot");
        };
    }

    /** Each block of a reply is a row of its own, and all of them have the reply's id. */
    static void used(JsonValue row, ParseState state) {
        JsonValue message = row.get("message");
        JsonValue usage = message.get("usage");
        if (usage.exists() && !message.text("model").equals("<synthetic>")) {
            state.used(new Usage(
                    ParseState.latest(message.text("id"), row.text("uuid")),
                    message.text("model"),
                    usage.get("input_tokens").number(0),
                    usage.get("output_tokens").number(0),
                    usage.get("cache_read_input_tokens").number(0),
                    usage.get("cache_creation_input_tokens").number(0),
                    usage.get("cache_creation").get("ephemeral_1h_input_tokens").number(0)));
        }
    }

    private static String ownId(JsonValue row) {
        return row.text("sessionId").startsWith("agent-") ? "" : row.text("sessionId");
    }

    /** It titles the conversation that has this row, which is often that of another file. */
    private static void summary(JsonValue row, ParseState state) {
        if (!row.text("leafUuid").isEmpty()) {
            state.about(row.text("leafUuid") + SessionInfo.TITLE_OF_RECORD);
            state.titled(row.text("summary"), SessionInfo.TitleRank.MADE);
        }
    }

    /** Some versions keep no other record of what was typed while the model was at work. */
    private static void queue(JsonValue row, ParseState state, List<Turn> turns) {
        if (row.text("operation").equals("dequeue")) {
            state.notes().put(DEQUEUED, true);
        } else if (row.text("operation").equals("enqueue")
                && !ClaudePrompts.isBareCommand(row.get("content").prose())) {
            state.timed(row.get("timestamp"));
            ClaudePrompts.read(row.get("content"), JsonValue.NOTHING, state, turns);
            turns.replaceAll(turn -> turn.with(Mark.QUEUED));
        }
    }

    private static void delivered(JsonValue row, ParseState state, List<Turn> turns) {
        JsonValue attachment = row.get("attachment");
        if (attachment.text("type").equals("queued_command")) {
            state.timed(row.get("timestamp"));
            ClaudePrompts.read(attachment.get("prompt"), attachment, state, turns);
            turns.replaceAll(turn -> turn.with(Mark.DELIVERED));
        }
    }

    private static void message(JsonValue row, ParseState state, List<Turn> turns) {
        state.timed(row.get("timestamp"));
        JsonValue content = row.get("message").isText()
                ? row.get("message")
                : row.get("message").get("content");
        if (row.get("isCompactSummary").isTrue()) {
            turns.add(Turn.of(Role.NOTE, "", content.prose()));
        } else if (row.text("type").equals("assistant")) {
            state.notes().put(DEQUEUED, false);
            used(row, state);
            content.items().forEach(block -> fromAssistant(row, block, turns));
        } else if (!row.get("isMeta").isTrue()) {
            fromUser(row, content, state, turns);
        }
    }

    private static void fromUser(JsonValue row, JsonValue content, ParseState state, List<Turn> turns) {
        for (JsonValue block : content.items()) {
            if (block.text("type").equals("tool_result")) {
                ClaudeResults.read(block, row.get("toolUseResult"), turns);
            } else if (block.text("type").equals("tool_use")) {
                fromAssistant(row, block, turns);
            }
        }
        boolean answersACall = !turns.isEmpty();
        ClaudePrompts.read(content, row, state, turns);
        if (!answersACall) {
            boolean dequeued = state.notes().has(DEQUEUED);
            turns.replaceAll(turn -> turn.withIf(dequeued, Mark.DELIVERED));
            // A prompt that follows the same row as an earlier one has taken its place.
            String place = row.text("parentUuid").isEmpty() && row.get("uuid").exists()
                    ? "before " + row.text("uuid")
                    : row.text("parentUuid");
            for (int at = 0; at < turns.size(); at++) {
                if (turns.get(at).role() == Role.USER) {
                    turns.set(at, turns.get(at).at(place));
                    break;
                }
            }
        }
    }

    /** After a rewind, the next row may also be a command's, which has no prompt to take the place. */
    private static void follow(JsonValue row, ParseState state, List<Turn> turns) {
        if (!row.get("uuid").exists() || state.isSubagent()) {
            return;
        }
        String parent = row.text("parentUuid");
        boolean isCommand = row.text("subtype").equals("local_command")
                || (row.text("type").equals("user") && turns.stream().allMatch(turn -> turn.role() == Role.NOTE));
        if (isCommand && !parent.isEmpty() && !parent.equals(state.notes().get(LAST_ROW))) {
            state.timed(row.get("timestamp"));
            turns.add(0, Turn.notice(Mark.REWINDS, parent, state.time()));
        }
        state.notes().put(LAST_ROW, Text.head(row.text("uuid"), 100));
    }

    private static void fromAssistant(JsonValue row, JsonValue block, List<Turn> turns) {
        switch (block.isText() ? "text" : block.text("type")) {
            case "text" -> turns.add(reply(row, Turn.of(Role.ASSISTANT, "", block.prose())));
            case "thinking" -> turns.add(Turn.of(Role.THINKING, "", block.text("thinking")));
            case "tool_use", "server_tool_use" ->
                turns.add(ToolCalls.of(block.text("id"), block.text("name"), block.get("input")));
            case "tool_result" -> ClaudeResults.read(block, JsonValue.NOTHING, turns);
            default -> {}
        }
    }

    /** The client writes errors and fillers in the assistant's place. */
    private static Turn reply(JsonValue row, Turn said) {
        if (row.get("isApiErrorMessage").isTrue()) {
            return said.from("client");
        }
        if (!row.get("message").text("model").equals("<synthetic>")) {
            return said;
        }
        return said.text().equals("No response requested.") ? said.as(Role.NOTE) : said.from("client");
    }
}
