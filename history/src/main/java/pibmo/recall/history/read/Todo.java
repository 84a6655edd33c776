package pibmo.recall.history.read;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.parse.ToolCalls;

/** Holds an item of the assistant's list of work that is not done, with the call that last named it. */
public record Todo(String text, TurnLocation call) {
    private static final int LONGEST_TEXT = 400;
    private static final Pattern OPEN = Pattern.compile("\\[(?!completed|cancelled|done)\\w*] (.+)");

    /** Those that are open after these turns. */
    public static List<Todo> openAmong(SearchIndex index, List<TurnLocation> turns) {
        Stream<Todo> listed =
                turns.stream()
                        .filter(turn -> ToolCalls.isTodoList(turn.tool()))
                        .reduce((earlier, later) -> later)
                        .stream()
                        .flatMap(list -> OPEN.matcher(
                                        index.texts(List.of(list), false).getOrDefault(list.id(), ""))
                                .results()
                                .map(todo -> new Todo(Text.line(todo.group(1), LONGEST_TEXT), list)));
        return Stream.concat(listed, openTasks(index, turns))
                .filter(todo -> !todo.text.isEmpty())
                .toList();
    }

    /** Newer Claude Code keeps no list, but creates and updates tasks, which it numbers from 1. */
    private static Stream<Todo> openTasks(SearchIndex index, List<TurnLocation> turns) {
        List<TurnLocation> calls = turns.stream()
                .filter(turn -> turn.tool().equals("TaskCreate") || turn.tool().equals("TaskUpdate"))
                .toList();
        Map<Long, String> texts = index.texts(calls, false);
        Map<String, Todo> open = new LinkedHashMap<>();
        int created = 0;
        for (TurnLocation call : calls) {
            String text = texts.getOrDefault(call.id(), "");
            if (call.tool().equals("TaskCreate")) {
                open.put(Integer.toString(++created), new Todo(Text.line(field(text, "subject"), LONGEST_TEXT), call));
            } else if (List.of("completed", "deleted").contains(field(text, "status"))) {
                open.remove(field(text, "taskId"));
            }
        }
        return open.values().stream();
    }

    private static String field(String call, String name) {
        return call.lines()
                .filter(line -> line.startsWith(name + ": "))
                .map(line -> line.substring(name.length() + 2))
                .findFirst()
                .orElse("");
    }
}
