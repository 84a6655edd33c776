package pibmo.recall.clients.claudeai;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.clients.api.ImportedRecords;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads claude.ai's conversations and their {@code chat_messages}. */
final class ClaudeAiRecords implements ImportedRecords {
    private static final String NO_PARENT = "00000000-0000-4000-8000-000000000000";

    /** A long paste becomes an attachment of such a name. */
    private static final Pattern PASTE = Pattern.compile("(paste(-\\d+)?\\.txt)?");

    private static final Pattern IMAGE = Pattern.compile("(?is).*\\.(png|jpe?g|gif|webp)");

    @Override
    public Summary summary(JsonValue conversation) {
        return new Summary(
                conversation.text("name"),
                conversation.get("created_at"),
                conversation.get("updated_at"),
                conversation.text("current_leaf_message_uuid"));
    }

    @Override
    public Optional<String> parent(JsonValue message) {
        return Optional.of(message.text("parent_message_uuid"))
                .filter(id -> !id.isEmpty())
                .map(id -> id.equals(NO_PARENT) ? "" : id);
    }

    @Override
    public JsonValue time(JsonValue message) {
        return message.get("created_at");
    }

    @Override
    public List<Turn> turns(String scope, String id, JsonValue message) {
        return switch (message.text("sender")) {
            case "human" -> prompt(scope + id, message);
            case "assistant" -> answer(scope + id, message);
            default ->
                List.of(Turn.of(Role.TOOL_OUTPUT, scope + id, wordsOf(message)).from("system"));
        };
    }

    /** A paste is the user's own text. A file's is not. */
    private static List<Turn> prompt(String id, JsonValue message) {
        StringBuilder text = new StringBuilder(wordsOf(message));
        List<Turn> turns = new ArrayList<>();
        for (JsonValue file : message.get("attachments").items()) {
            String name = file.text("file_name");
            String content = file.text("extracted_content");
            if (PASTE.matcher(name).matches()) {
                text.append('\n').append(content);
            } else {
                text.append("\n[attachment] ").append(name);
                turns.add(Turn.of(Role.TOOL_OUTPUT, id + "/file/" + turns.size(), content)
                        .from("attachment"));
            }
        }
        for (JsonValue file : message.first("files", "files_v2").items()) {
            String name = file.text("file_name");
            String line = (IMAGE.matcher(name).matches() ? "\n[image] " : "\n[attachment] ") + name;
            text.append(text.indexOf(line) < 0 ? line : "");
        }
        turns.add(0, Turn.of(Role.USER, id, text.toString()));
        return turns;
    }

    /** Blocks are numbered within their type, so that an export without one type gives the others the same ids. */
    private static List<Turn> answer(String id, JsonValue message) {
        List<Turn> turns = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (JsonValue block : message.get("content").items()) {
            String type = block.text("type");
            int number = counts.merge(type, 1, Integer::sum);
            String own = id + "/" + type + "/" + number;
            turns.add(
                    switch (type) {
                        case "thinking" -> Turn.of(Role.THINKING, own, block.text("thinking"));
                        case "tool_use" ->
                            ToolCalls.of(own, block.text("name"), block.get("input"))
                                    .answering(callOf(id, block.text("id"), number));
                        case "tool_result" ->
                            Turn.of(Role.TOOL_OUTPUT, own, outputOf(block.get("content")))
                                    .answering(callOf(id, block.text("tool_use_id"), number))
                                    .failing(block.get("is_error").isTrue());
                        default -> Turn.of(Role.ASSISTANT, own, block.prose());
                    });
        }
        // The message's own text repeats its blocks, and is all that the oldest exports have.
        return turns.stream().anyMatch(turn -> !turn.text().isEmpty())
                ? turns
                : List.of(Turn.of(Role.ASSISTANT, id + "/text/1", message.text("text")));
    }

    private static String callOf(String message, String given, int number) {
        return message + "/call/" + (given.isEmpty() ? Integer.toString(number) : given);
    }

    private static String outputOf(JsonValue content) {
        return content.items().stream()
                .flatMap(part -> Stream.of(part.text(), part.text("title"), part.text("url"), part.text("text")))
                .filter(line -> !line.isBlank())
                .collect(Collectors.joining("\n"));
    }

    private static String wordsOf(JsonValue message) {
        String blocks = message.get("content").prose();
        return blocks.isBlank() ? message.text("text") : blocks;
    }
}
