package pibmo.recall.clients.vscode;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads the requests of a chat in VS Code, each with its response. Unsent drafts are not read. */
final class VsCodeRequests implements RecordReader {
    /** The editor puts an empty block of code in the place of each edit. */
    private static final Pattern EMPTY_CODE = Pattern.compile("(?m)^`{3,}\\w*\\s*^`{3,}$");

    @Override
    public void read(JsonValue request, ParseState state, List<Turn> turns) {
        state.titled(request.text("customTitle"), SessionInfo.TitleRank.MADE);
        if (request.get(VsCodeLog.DROPPED).exists()) {
            turns.add(Turn.notice(Mark.DROPS, request.text(VsCodeLog.DROPPED), 0));
        }
        if (!request.get("message").exists()) {
            return;
        }
        String id = request.text("requestId");
        JsonValue result = request.get("result");
        JsonValue metadata = result.get("metadata");
        state.timed(request.get("timestamp"));
        state.cwd(VsCodeWorkspace.pathOf(metadata.text("cacheKey")));
        Turn prompt = Turn.of(Role.USER, id, request.get("message").prose());
        // A button, such as the one to continue, sends a request too.
        boolean isTyped = !request.get("isSystemInitiated").isTrue()
                && !request.get("confirmation").exists();
        turns.add(isTyped ? prompt.at(id) : prompt.from("client"));
        if (metadata.get("toolCallRounds").items().isEmpty()) {
            shown(id, request.get("response"), turns);
        } else {
            rounds(id, metadata, turns);
        }
        turns.add(Turn.of(Role.NOTE, "", result.get("errorDetails").text("message")));
        JsonValue tokens = Stream.of(result.get("usage"), metadata)
                .filter(one -> one.get("promptTokens").exists())
                .findFirst()
                .orElse(request);
        state.used(new Usage(
                id,
                request.text("modelId").replaceFirst("^copilot/", ""),
                tokens.get("promptTokens").number(0),
                tokens.first("completionTokens", "outputTokens").number(0),
                0,
                0));
    }

    @Override
    public boolean isBookkeeping(JsonValue record) {
        return record.fields().size() == 1;
    }

    /** What passed between Copilot and the model. Only this has the calls' arguments and outputs. */
    private static void rounds(String id, JsonValue metadata, List<Turn> turns) {
        int number = 0;
        for (JsonValue round : metadata.get("toolCallRounds").items()) {
            turns.add(
                    Turn.of(Role.THINKING, "", round.get("thinking").get("text").prose()));
            turns.add(Turn.of(Role.ASSISTANT, id + " " + number++, round.text("response")));
            for (JsonValue call : round.get("toolCalls").items()) {
                turns.add(ToolCalls.of(call.text("id"), call.text("name"), call.get("arguments")));
                StringBuilder output = new StringBuilder();
                addText(metadata.get("toolCallResults").get(call.text("id")), output);
                turns.add(Turn.of(Role.TOOL_OUTPUT, call.text("id"), output.toString()));
            }
        }
    }

    /** An output is a tree whose leaves are its text. */
    private static void addText(JsonValue node, StringBuilder output) {
        if (node.get("lineBreakBefore").isTrue() && !output.isEmpty() && output.charAt(output.length() - 1) != '\n') {
            output.append('\n');
        }
        output.append(node.isText() ? node.text() : node.text("text"));
        node.first("content", "value", "node", "children").items().forEach(child -> addText(child, output));
    }

    /** What the editor showed, which is all that there is of a response that was stopped or came from another agent. */
    private static void shown(String id, JsonValue response, List<Turn> turns) {
        StringBuilder text = new StringBuilder();
        int number = 0;
        for (JsonValue item : response.items()) {
            switch (item.text("kind")) {
                case "" -> text.append(item.text("value"));
                case "markdownContent" -> text.append(item.get("content").text("value"));
                case "inlineReference" -> text.append(nameOf(item.get("inlineReference")));
                case "thinking" ->
                    turns.add(Turn.of(Role.THINKING, "", item.get("value").prose()));
                case "toolInvocationSerialized" -> {
                    turns.add(reply(id + " " + number++, text));
                    text.setLength(0);
                    invocation(item, turns);
                }
                default -> {}
            }
        }
        turns.add(reply(id + " " + number, text));
    }

    private static Turn reply(String id, CharSequence text) {
        return Turn.of(Role.ASSISTANT, id, EMPTY_CODE.matcher(text).replaceAll(""));
    }

    private static String nameOf(JsonValue reference) {
        String name = (reference.get("uri").exists() ? reference.get("uri") : reference)
                .first("name", "path")
                .text();
        return "`" + name.substring(name.lastIndexOf('/') + 1) + "`";
    }

    private static void invocation(JsonValue item, List<Turn> turns) {
        JsonValue terminal = item.get("toolSpecificData");
        String command =
                terminal.get("commandLine").first("userEdited", "original").text();
        JsonValue message = item.get("invocationMessage");
        JsonValue arguments = new JsonValue(
                command.isEmpty()
                        ? Map.of("input", message.isText() ? message.text() : message.text("value"))
                        : Map.of("command", command));
        String id = item.text("toolCallId");
        turns.add(ToolCalls.of(id, item.text("toolId"), arguments));
        turns.add(Turn.of(
                Role.TOOL_OUTPUT, id, terminal.get("terminalCommandOutput").text("text")));
    }
}
