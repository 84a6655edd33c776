package pibmo.recall.clients.chatgpt;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.clients.api.ImportedRecords;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads ChatGPT's conversations and the nodes of their {@code mapping}. */
final class ChatGptRecords implements ImportedRecords {
    /** Its page draws what stands between two private characters. An entity's name is part of the sentence. */
    private static final Pattern ENTITY =
            Pattern.compile("\uE200entity\uE202\\[\"[^\"]{0,100}\", ?\"([^\"]{0,300})\"[^\uE200\uE201]*+\uE201");

    private static final Pattern CITATION = Pattern.compile(" ?\uE200[^\uE200\uE201]*+\uE201|[\uE200-\uE206]");

    /** The fields that have the words, in the kinds of content without parts. */
    private static final List<String> TEXT_FIELDS = List.of(
            "title",
            "url",
            "text",
            "result",
            "summary",
            "content",
            "user_profile",
            "user_instructions",
            "model_set_context");

    @Override
    public Summary summary(JsonValue conversation) {
        return new Summary(
                conversation.text("title"),
                conversation.get("create_time"),
                conversation.get("update_time"),
                conversation.text("current_node"));
    }

    @Override
    public Optional<String> parent(JsonValue node) {
        return Optional.of(node.text("parent"));
    }

    @Override
    public JsonValue time(JsonValue node) {
        return node.get("message").get("create_time");
    }

    @Override
    public List<Turn> turns(String scope, String id, JsonValue node) {
        JsonValue message = node.get("message");
        String author = message.get("author").text("role");
        String text = author.equals("user") ? textOf(message) : withoutMarks(textOf(message));
        if (text.isBlank()) {
            return List.of();
        }
        Turn output = Turn.of(Role.TOOL_OUTPUT, scope + id, text);
        if (author.equals("tool")) {
            return List.of(output.answering(scope + node.text("parent")));
        }
        if (kindOf(message).endsWith("_editable_context")) {
            return List.of(output.from("custom instructions"));
        }
        if (!author.equals("user") && !author.equals("assistant")) {
            return List.of(output.from("system"));
        }
        if (author.equals("assistant") && isCall(message)) {
            String tool = isForTool(message) ? message.text("recipient") : "code";
            return List.of(ToolCalls.of(scope + id, tool, new JsonValue(text)));
        }
        if (message.get("metadata").get("is_visually_hidden_from_conversation").isTrue()) {
            return List.of(output.from("hidden"));
        }
        return List.of(Turn.of(author.equals("user") ? Role.USER : roleOfAnswer(message), scope + id, text));
    }

    private static Role roleOfAnswer(JsonValue message) {
        return switch (kindOf(message)) {
            case "thoughts" -> Role.THINKING;
            case "reasoning_recap" -> Role.NOTE;
            default -> Role.ASSISTANT;
        };
    }

    private static boolean isCall(JsonValue message) {
        return isForTool(message) || kindOf(message).equals("code");
    }

    private static boolean isForTool(JsonValue message) {
        return !message.text("recipient").isEmpty()
                && !message.text("recipient").equals("all");
    }

    private static String kindOf(JsonValue message) {
        return message.get("content").text("content_type");
    }

    private static String textOf(JsonValue message) {
        JsonValue content = message.get("content");
        List<String> lines = new ArrayList<>();
        List<JsonValue> parts = content.first("parts", "thoughts").items();
        (parts.isEmpty() ? List.of(content) : parts).forEach(part -> lines.add(wordsOf(part)));
        List<JsonValue> files = message.get("metadata").get("attachments").items();
        for (JsonValue part : parts) {
            String pointer = part.text("asset_pointer");
            if (!pointer.isEmpty() && files.stream().noneMatch(file -> pointer.endsWith("/" + file.text("id")))) {
                lines.add(placeholder(part.text("content_type"), ""));
            }
        }
        files.forEach(file ->
                lines.add(placeholder(file.first("mime_type", "mimeType").text(), file.text("name"))));
        return joined(lines.stream());
    }

    private static String withoutMarks(String text) {
        return CITATION.matcher(ENTITY.matcher(text).replaceAll("$1")).replaceAll("");
    }

    private static String wordsOf(JsonValue part) {
        return part.isText() ? part.text() : joined(TEXT_FIELDS.stream().map(part::text));
    }

    private static String placeholder(String type, String name) {
        return ((type.startsWith("image") ? "[image] " : "[attachment] ") + name).strip();
    }

    private static String joined(Stream<String> lines) {
        return lines.filter(line -> !line.isBlank()).collect(Collectors.joining("\n"));
    }
}
