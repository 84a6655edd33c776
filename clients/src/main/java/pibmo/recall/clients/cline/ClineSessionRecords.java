package pibmo.recall.clients.cline;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.ContentBlocks;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.Tags;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads the messages of a session of Cline's command line program. */
final class ClineSessionRecords implements RecordReader {
    private static final Pattern TYPED = Pattern.compile("(?s)\\s*<(user_input|user_command)\\b[^>]*>(.*)</\\1>\\s*");
    private static final Pattern INJECTED =
            Pattern.compile("\\[TASK RESUMPTION]|The user approved switching to act mode\\.");

    @Override
    public void read(JsonValue message, ParseState state, List<Turn> turns) {
        state.timed(message.get("ts"));
        for (JsonValue block : message.get("content").items()) {
            turns.add(ContentBlocks.isText(block) ? text(block.prose(), message) : other(block));
        }
        JsonValue tokens = message.get("metrics");
        long read = tokens.get("cacheReadTokens").number(0);
        long written = tokens.get("cacheWriteTokens").number(0);
        state.used(new Usage(
                message.text("id"),
                message.get("modelInfo").text("id"),
                Math.max(0, tokens.get("inputTokens").number(0) - read - written),
                tokens.get("outputTokens").number(0),
                read,
                written));
    }

    @Override
    public boolean isBookkeeping(JsonValue record) {
        return record.fields().size() == 1;
    }

    private static Turn text(String text, JsonValue message) {
        JsonValue metadata = message.get("metadata");
        if (metadata.text("kind").equals("compaction_summary")) {
            return Turn.of(Role.NOTE, "", Turn.COMPACTED + text);
        }
        if (!message.text("role").equals("user")) {
            return Turn.of(metadata.get("displayOnly").isTrue() ? Role.NOTE : Role.ASSISTANT, "", text);
        }
        String words = unwrapped(text);
        boolean isInjected = metadata.get("userRunSpan").number(1) == 0
                || metadata.get("displayRole").exists()
                || text.startsWith("[SYSTEM]")
                || INJECTED.matcher(words).lookingAt();
        return isInjected ? Turn.injected("client", words) : Turn.of(Role.USER, "", words);
    }

    /** A slash command may be wrapped twice. */
    private static String unwrapped(String text) {
        String words = text;
        for (int depth = 0; depth < 2; depth++) {
            Matcher typed = TYPED.matcher(words);
            words = Tags.without("mode_notice", typed.matches() ? typed.group(2) : words, notice -> {});
        }
        return words.strip();
    }

    private static Turn other(JsonValue block) {
        // The last reply is the argument of a tool, whose result only repeats it.
        if (block.text("name").equals("submit_and_exit")) {
            return Turn.of(Role.ASSISTANT, "", block.get("input").text("summary"));
        }
        return switch (block.text("type")) {
            case "tool_use" -> ToolCalls.of(block.text("id"), block.text("name"), arguments(block.get("input")));
            case "tool_result" -> output(block);
            case "file" -> Turn.injected("attachment", block.text("path") + "\n" + block.text("content"));
            default -> ContentBlocks.turnOf(block);
        };
    }

    /** Its tools take lists of commands and of files, where other clients' take one. */
    private static JsonValue arguments(JsonValue input) {
        List<JsonValue> commands = input.get("commands").items();
        if (!commands.isEmpty() && commands.stream().allMatch(JsonValue::isText)) {
            return new JsonValue(Map.of("command", input.get("commands").prose()));
        }
        List<JsonValue> files = input.get("files").items();
        return files.size() == 1 && files.get(0).get("path").exists() ? files.get(0) : input;
    }

    /** Each command or file of a call has a result of its own. */
    private static Turn output(JsonValue block) {
        List<JsonValue> results = block.get("content").unpacked().items();
        if (results.stream().noneMatch(result -> result.get("success").exists())) {
            return ContentBlocks.turnOf(block);
        }
        String text = results.stream()
                .map(result -> (result.get("result").flat() + "\n" + result.text("error")).strip())
                .collect(Collectors.joining("\n"));
        return Turn.of(Role.TOOL_OUTPUT, block.text("tool_use_id"), text)
                .failing(block.get("is_error").isTrue()
                        || results.stream()
                                .anyMatch(result -> !result.get("success").isTrue()));
    }
}
