package pibmo.recall.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A tool call as text, with the files that it touches. The clients differ mostly in names. */
final class Calls {
    private static final List<String> PATH_FIELDS =
            List.of("file_path", "filePath", "absolute_path", "notebook_path", "TargetFile", "AbsolutePath", "path");
    private static final Pattern EDITS = Pattern.compile("(?i).*(edit|write|replace|create).*");
    private static final Pattern READS = Pattern.compile("(?i).*(read|view).*");
    private static final Pattern PATCHED =
            Pattern.compile("\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to): ([^\\n\\\\]+)");
    private static final Pattern PRINTED = Pattern.compile(
            "\\b(?:cat|head|tail|nl|sed -n \\S+)(?: -\\w+(?: \\d+)?)* ([\\w./~@-]*\\w\\.\\w+)(?=[\\s\"';|]|$)");

    private Calls() {}

    static Turn of(String id, String tool, Node given) {
        Node arguments = given.unpacked();
        String text = describe(arguments);
        return Turn.of(Role.TOOL_CALL, id, text.isBlank() ? tool : text)
                .calling(Setting.latest(tool, ""), touches(tool, arguments, text), arguments.asArguments());
    }

    /** A command stands first and bare, and a list of todos has one line for each, such as "[pending] Write tests". */
    private static String describe(Node arguments) {
        Node todos = arguments.first("todos", "plan");
        if (todos.exists() && !todos.isText()) {
            return todos.items().stream()
                    .map(todo -> "[" + todo.text("status") + "] "
                            + todo.first("content", "step", "description").text())
                    .collect(Collectors.joining("\n"));
        }
        Node command = arguments.first("command", "cmd", "CommandLine");
        if (!command.exists()) {
            return arguments.flat();
        }
        List<String> words = command.items().stream().map(Node::text).toList();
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

    private static List<Turn.Touch> touches(String tool, Node arguments, String text) {
        List<Turn.Touch> touches = new ArrayList<>();
        String path =
                unquoted(arguments.first(PATH_FIELDS.toArray(String[]::new)).text());
        if (!path.isEmpty()) {
            boolean edits = EDITS.matcher(tool).matches();
            return edits || READS.matcher(tool).matches()
                    ? List.of(new Turn.Touch(Setting.latest(path, ""), edits))
                    : List.of();
        }
        if (text.contains("*** ")) {
            PATCHED.matcher(text)
                    .results()
                    .forEach(patch -> touches.add(new Turn.Touch(Setting.latest(patch.group(1), ""), true)));
        } else {
            PRINTED.matcher(Text.head(text, 500))
                    .results()
                    .forEach(printed -> touches.add(new Turn.Touch(printed.group(1), false)));
        }
        return touches;
    }

    /** Antigravity's values are JSON themselves. */
    static String unquoted(String value) {
        return value.startsWith("\"")
                ? Parsing.parse("{\"v\":" + value + "}")
                        .map(node -> node.text("v"))
                        .orElse(value)
                : value;
    }
}
