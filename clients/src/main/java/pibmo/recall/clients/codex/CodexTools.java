package pibmo.recall.clients.codex;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.Attachments;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.LenientJson;
import pibmo.recall.transcript.parse.Notes;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads Codex's tool calls, and gives each output to its own call. What it notes of a call lasts for the turn. */
final class CodexTools {
    private static final Pattern WRAPPED_COMMAND =
            Pattern.compile("(?s)text\\(await tools\\.(\\w+)\\((.*)\\)\\);?\\s*");
    private static final Pattern SCRIPTED_COMMAND =
            Pattern.compile("exec_command\\(\\{\\s*\"?cmd\"?\\s*:\\s*(\"(?:[^\"\\\\]++|\\\\.)*+\")");
    private static final Pattern HEADER = Pattern.compile(
            "(Command: (?s:.*?)\\n(?=Chunk ID|Wall time))?"
                    + "(?:(?:Exit code|Wall time|Chunk ID|Process |Original token|Total output|Script (?:completed|failed))[^\\n]*\\n){1,9}Output:\\n?");
    private static final Pattern FAILED =
            Pattern.compile("(?m)^(?:Exit code:|Process exited with code) -?[1-9]|^Script failed");
    private static final Pattern NOT_RUN =
            Pattern.compile("(?:exec_command|write_stdin|apply_patch verification) failed");
    private static final Pattern REFUSED = Pattern.compile(
            "aborted by user|(?:exec command|patch) rejected|exec_command failed(?s:.*)rejected by user");
    private static final Pattern RUNNING = Pattern.compile("(?m)^Process running with session ID (\\d+)");
    private static final Set<String> BESIDE_THE_OUTPUT = Set.of(
            "output", "metadata", "exit_code", "chunk_id", "wall_time_seconds", "original_token_count", "session_id");
    private static final String NOTE = "user_note: ";
    private static final int LONGEST_QUESTIONS = 8000;

    private CodexTools() {}

    /** The newest models call each tool through a line of JavaScript. */
    static Turn call(JsonValue item, Notes calls) {
        JsonValue arguments = item.first("arguments", "input", "action");
        String name = ParseState.latest(
                item.text("name"), ParseState.latest(item.get("function").text("name"), item.text("type")));
        Matcher wrapped = WRAPPED_COMMAND.matcher(arguments.text());
        Optional<JsonValue> inner =
                wrapped.matches() ? LenientJson.parse("{\"v\":" + wrapped.group(2) + "}") : Optional.empty();
        String id = item.text("call_id");
        Turn call = ToolCalls.of(
                id,
                inner.isPresent() ? wrapped.group(1) : name,
                inner.map(node -> node.get("v")).orElse(arguments));
        JsonValue given = new JsonValue(call.arguments());
        // Waiting for a running command gives that command's output.
        String awaited =
                call.tool().equals("write_stdin") && given.text("chars").isEmpty()
                        ? calls.get("process " + given.text("session_id"))
                        : "";
        calls.put("call " + id, awaited.isEmpty() ? id : awaited);
        calls.put("given " + id, "");
        calls.put(
                "asked " + id,
                call.tool().equals("request_user_input") ? Text.head(call.text(), LONGEST_QUESTIONS) : "");
        return inner.isEmpty() && name.equals("exec") ? withCommandsFirst(call) : call;
    }

    /** Shows the commands that a script runs as those of any other call, and the script as their description. */
    private static Turn withCommandsFirst(Turn script) {
        String commands = SCRIPTED_COMMAND
                .matcher(script.text())
                .results()
                .map(found -> LenientJson.parse("{\"v\":" + found.group(1) + "}")
                        .map(node -> node.text("v"))
                        .orElse(found.group(1)))
                .collect(Collectors.joining("\n"));
        return commands.isEmpty() || script.text().contains("*** ")
                ? script
                : script.showing(commands + "\n# " + script.text().replaceAll("\\s+", " "));
    }

    /** Takes the event at a command's end. One that a script ran has an id that no call has. */
    static Turn ended(JsonValue event, Notes calls) {
        String id = event.first("call_id", "id").text();
        // A command may outlive its turn.
        String call = id.startsWith("exec-") || calls.has("call " + id) ? calls.get("call " + id) : id;
        Turn output = Turn.of(
                        Role.TOOL_OUTPUT,
                        "",
                        event.first("aggregated_output", "stdout").text())
                .failing(event.get("exit_code").number(0) != 0)
                .withIf(event.text("status").equals("declined"), Mark.REFUSED);
        return once(output, call, "event", calls);
    }

    static void output(JsonValue item, Notes calls, List<Turn> turns) {
        String id = item.text("call_id");
        String call = calls.has("call " + id) ? calls.get("call " + id) : id;
        JsonValue output = item.first("output", "result");
        if (!output.isText()) {
            output.items()
                    .forEach(part ->
                            turns.add(Attachments.addTo(turnOf(part), part).answering(call)));
            return;
        }
        Matcher header = HEADER.matcher(output.text());
        Matcher running = RUNNING.matcher(header.lookingAt() ? header.group() : "");
        boolean goesOn = running.find();
        if (goesOn) {
            calls.put("process " + running.group(1), call);
        }
        turns.add(once(turnOf(output), call, goesOn ? "part" : "output", calls));
        if (Text.head(output.text(), 20).contains("\"answers\"")) {
            answers(output.unpacked().get("answers"), calls.get("asked " + id), turns);
        }
    }

    /**
     * Marks what a command's event and the outputs of its call both have. The two are cut differently, so only their
     * lengths are compared.
     */
    private static Turn once(Turn output, String call, String source, Notes calls) {
        if (call.isEmpty()) {
            return output;
        }
        String[] given = (calls.has("given " + call) ? calls.get("given " + call) : "part 0 false").split(" ", -1);
        long length = Long.parseLong(given[1]);
        boolean failed = Boolean.parseBoolean(given[2]);
        boolean isCopy = (source.equals("event") ? given[0].equals("output") : given[0].equals("event"))
                && output.text().length() <= length + length / 8 + 80
                && (length > 0 || output.text().isEmpty())
                && (failed || !output.failed());
        if (!isCopy) {
            calls.put(
                    "given " + call,
                    source + " " + (length + output.text().length()) + " " + (failed || output.failed()));
        }
        return output.answering(call).withIf(isCopy, Mark.SECOND_COPY);
    }

    private static Turn turnOf(JsonValue part) {
        String text = part.isText() || part.get("type").exists() ? part.prose() : part.flat();
        Matcher header = HEADER.matcher(text);
        int body = header.lookingAt() ? header.end() : 0;
        JsonValue packed = new JsonValue(text.substring(body)).unpacked();
        boolean refused = REFUSED.matcher(text).lookingAt();
        boolean failed = refused
                || NOT_RUN.matcher(text).lookingAt()
                || FAILED.matcher(text.substring(0, body)).find()
                || packed.get("exit_code")
                                .number(packed.get("metadata").get("exit_code").number(0))
                        != 0;
        // A shortened copy of a script's output, whose event has the whole.
        boolean copy = !part.isText() && text.startsWith("Warning: truncated output");
        boolean bare = packed.get("output").isText()
                && BESIDE_THE_OUTPUT.containsAll(packed.fields().keySet());
        String shown = copy ? "" : bare ? packed.text("output") : packed.flat();
        // Refs to an output whose header repeats the command have always been made of the whole.
        Turn turn = body > 0 && header.group(1) != null
                ? Turn.of(Role.TOOL_OUTPUT, "", text).showing(shown)
                : Turn.of(Role.TOOL_OUTPUT, "", shown);
        return turn.failing(failed).withIf(refused, Mark.REFUSED);
    }

    /** An option that was only picked stays in the output. */
    private static void answers(JsonValue answers, String asked, List<Turn> turns) {
        for (JsonValue question : answers.fields().values()) {
            for (JsonValue answer : question.get("answers").items()) {
                String text = answer.text();
                if (!text.equals("None of the above") && !asked.lines().toList().contains("label: " + text)) {
                    turns.add(Turn.of(Role.USER, "", text.startsWith(NOTE) ? text.substring(NOTE.length()) : text)
                            .with(Mark.ASIDE));
                }
            }
        }
    }
}
