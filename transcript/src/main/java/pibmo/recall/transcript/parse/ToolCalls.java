package pibmo.recall.transcript.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.transcript.FileChange;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;

/** Turns a tool call into text, and finds the files that it touches. The clients differ mostly in names. */
public final class ToolCalls {
    private static final List<String> PATH_FIELDS = List.of(
            "file_path",
            "filePath",
            "absolute_path",
            "notebook_path",
            "TargetFile",
            "AbsolutePath",
            "target_file",
            "targetFile",
            "path");
    private static final Set<String> TODO_TOOLS =
            Set.of("TodoWrite", "todowrite", "todo_write", "update_plan", "write_todos");
    private static final Pattern SHELLS = Pattern.compile("(?i).*(bash|shell|command|exec|in_terminal|terminal_cmd).*");
    private static final Pattern QUESTIONS = Pattern.compile("(?i)ask_?user.*|request_user_input|question");
    private static final Pattern EDITS = Pattern.compile("(?i).*(edit|write|replace|create).*");
    private static final Pattern READS = Pattern.compile("(?i).*(read|view).*");
    private static final Pattern PATCHED =
            Pattern.compile("\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to): ([^\\n\\\\]+)");

    private ToolCalls() {}

    public static Turn of(String id, String tool, JsonValue given) {
        JsonValue arguments = given.unpacked();
        String text = describe(arguments);
        Turn call = Turn.of(Role.TOOL_CALL, id, text.isBlank() ? tool : text)
                .calling(ParseState.latest(tool, ""), arguments.asArguments());
        // Another tool may have an argument of such a name among others that matter.
        return !isShell(tool)
                        && !isTodoList(tool)
                        && arguments.first("todos", "plan", "command", "cmd").exists()
                ? call.showing(arguments.flat())
                : call;
    }

    public static boolean isShell(String tool) {
        return SHELLS.matcher(tool).matches();
    }

    /** Whether a tool puts questions with options to the user. */
    public static boolean isQuestion(String tool) {
        return QUESTIONS.matcher(tool).matches();
    }

    public static boolean isTodoList(String tool) {
        return TODO_TOOLS.contains(tool);
    }

    /** A command stands first and bare, and a list of todos has one line for each, such as "[pending] Write tests". */
    private static String describe(JsonValue arguments) {
        JsonValue todos = arguments.first("todos", "plan");
        if (todos.exists() && !todos.isText()) {
            return todos.items().stream()
                    .map(todo -> "[" + todo.text("status") + "] "
                            + todo.first("content", "step", "description").text())
                    .collect(Collectors.joining("\n"));
        }
        JsonValue command = arguments.first("command", "cmd", "CommandLine");
        if (!command.exists()) {
            return arguments.flat();
        }
        List<String> words = command.items().stream().map(JsonValue::text).toList();
        String line =
                words.size() == 3 && words.get(1).endsWith("c") && words.get(1).startsWith("-")
                        ? words.get(2)
                        : String.join(" ", words);
        if (arguments.fields().size() > 1
                && arguments.fields().values().stream()
                        .anyMatch(field -> field.text().length() > 200 && !field.equals(command))) {
            return arguments.flat();
        }
        return unquoted(line) + (arguments.text("description").isEmpty() ? "" : "\n# " + arguments.text("description"));
    }

    /** The files that a turn edits or reads; none unless it is a call. */
    public static List<FileChange> filesOf(Turn call) {
        if (call.role() != Role.TOOL_CALL) {
            return List.of();
        }
        String tool = call.tool();
        String text = call.text();
        JsonValue arguments = new JsonValue(call.arguments());
        List<FileChange> touches = new ArrayList<>();
        String path =
                unquoted(arguments.first(PATH_FIELDS.toArray(String[]::new)).text());
        if (!path.isEmpty()) {
            boolean edits = EDITS.matcher(tool).matches();
            return edits || READS.matcher(tool).matches()
                    ? List.of(new FileChange(ParseState.latest(path, ""), edits))
                    : List.of();
        }
        if (text.contains("*** ")) {
            PATCHED.matcher(text)
                    .results()
                    .forEach(patch -> touches.add(new FileChange(ParseState.latest(patch.group(1), ""), true)));
        } else {
            touches.addAll(
                    isShell(tool)
                            ? ShellLine.filesOf(
                                    text, arguments.first("workdir", "dir_path").text())
                            : List.of());
        }
        return touches;
    }

    /** Some clients' values are JSON themselves. */
    static String unquoted(String value) {
        return value.startsWith("\"")
                ? LenientJson.parse("{\"v\":" + value + "}")
                        .map(node -> node.text("v"))
                        .orElse(value)
                : value;
    }
}
