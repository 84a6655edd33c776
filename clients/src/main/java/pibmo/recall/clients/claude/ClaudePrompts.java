package pibmo.recall.clients.claude;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.Attachments;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.Tags;

/** Tells what the user typed from all else that Claude Code puts in a user's message. */
final class ClaudePrompts {
    private static final Pattern PASTE_TAG = Pattern.compile("</?pasted_content[^>]*>");
    private static final Pattern COMMAND = Pattern.compile("(?s)/([\\w:-]+)(\\s.*|)");
    private static final Pattern PLAN_HEADING = Pattern.compile("(?m)^#+ +(?:Plan: *)?(.+)");
    private static final Pattern CLIENTS_OWN =
            Pattern.compile("Warmup$|Caveat: The messages below|This session is being continued from a previous");
    private static final String PLAN_START = "Implement the following plan:";
    private static final String PLAN_END = "If you need specific details from before exiting plan mode";

    /** The client's own commands that take an argument, and ask nothing of the model. */
    private static final Set<String> SETTINGS = Set.of("""
        add-dir advisor agents autocompact branch cd clear color compact config context copy effort export fast feedback fork \
        help hooks ide login logout mcp memory model output-style permissions plugin plugins remote-control rename resume rewind \
        sandbox status statusline tag tasks theme tui usage vim voice""".split(" "));

    private static final Map<String, String> ORIGINS = Map.of(
            "teammate-message", "teammate",
            "agent-message", "agent",
            "cross-session-message", "agent",
            "channel", "channel",
            "user-prompt-submit-hook", "hook",
            "session-start-hook", "hook");

    private ClaudePrompts() {}

    /** Takes a message's content, and the record whose markers say where it came from. */
    static void read(JsonValue content, JsonValue record, ParseState state, List<Turn> turns) {
        int first = turns.size();
        for (JsonValue block : content.items()) {
            if (block.isText() || block.text("type").equals("text")) {
                String text = block.prose();
                for (String tag : List.of("ide_selection", "ide_opened_file")) {
                    text = Tags.without(tag, text, context -> turns.add(Turn.injected("IDE", context)));
                }
                turns.add(turnOf(text, record, state));
            }
        }
        int last = turns.size() - 1;
        if (last >= first && turns.get(last).role() == Role.USER) {
            turns.set(last, Attachments.addTo(turns.get(last), content));
        } else {
            turns.add(Attachments.addTo(Turn.of(Role.USER, "", ""), content));
        }
    }

    /** Whether a line as it was typed is a command that says nothing of its own. */
    static boolean isBareCommand(String typed) {
        Matcher command = COMMAND.matcher(typed);
        return command.matches() && (command.group(2).isBlank() || SETTINGS.contains(command.group(1)));
    }

    static String withoutReminders(String text) {
        if (!text.contains("</")) {
            return text;
        }
        String rest = text;
        for (String tag : List.of("system-reminder", "local-command-caveat")) {
            rest = Tags.without(tag, rest, reminder -> {});
        }
        return rest;
    }

    private static Turn turnOf(String raw, JsonValue record, ParseState state) {
        String text = PASTE_TAG.matcher(withoutReminders(raw)).replaceAll("").strip();
        String tag = Tags.leading(text);
        String origin = record.get("origin").text("kind");
        Turn turn = switch (tag) {
            case "command-name", "command-message" -> command(text);
            case "bash-input" ->
                Turn.of(Role.USER, "", "!" + Tags.inside(tag, text)).with(Mark.ASIDE);
            case "user-memory-input" ->
                Turn.of(Role.USER, "", "# " + Tags.inside(tag, text)).with(Mark.ASIDE);
            case "bash-stdout", "bash-stderr" -> Turn.injected("shell", text).showing(streams("bash", text));
            case "local-command-stdout", "local-command-stderr" ->
                Turn.of(Role.NOTE, "", text).showing(streams("local-command", text));
            case "task-notification", "task-id" -> notification(text);
            default ->
                ORIGINS.containsKey(tag) && !isTyped(record)
                        ? fromAnother(ORIGINS.get(tag), text)
                        : words(text, record, state);
        };
        return turn.role() == Role.USER && !origin.isEmpty() && !origin.equals("human")
                ? fromAnother(ParseState.latest(origin, "").replace('-', ' '), text)
                : turn;
    }

    private static Turn words(String text, JsonValue record, ParseState state) {
        if (text.startsWith("[Request interrupted")) {
            return Turn.of(Role.NOTE, "", Turn.INTERRUPTED);
        }
        if (!isTyped(record) && CLIENTS_OWN.matcher(text).lookingAt()) {
            return Turn.of(Role.NOTE, "", text);
        }
        Turn typed = Turn.of(Role.USER, "", text);
        if (text.startsWith(PLAN_START)) {
            String plan = text.substring(
                            PLAN_START.length(), text.contains(PLAN_END) ? text.lastIndexOf(PLAN_END) : text.length())
                    .strip();
            Matcher heading = PLAN_HEADING.matcher(plan);
            state.titled(heading.find() && !state.isSubagent() ? heading.group(1) : "", SessionInfo.TitleRank.MADE);
            return typed.showing(plan);
        }
        if (record.text("promptSource").equals("system")
                || record.text("commandMode").equals("task-notification")) {
            return fromAnother("client", text);
        }
        return isTyped(record) ? typed : Tags.unknownWrapper(text).orElse(typed);
    }

    private static boolean isTyped(JsonValue record) {
        return record.get("origin").text("kind").equals("human")
                || record.text("promptSource").equals("typed");
    }

    /** The client's own commands give their name first, and skills their message. */
    private static Turn command(String text) {
        String name = Tags.inside("command-name", text);
        String arguments = Tags.inside("command-args", text);
        boolean isSetting = SETTINGS.contains(name.replaceFirst("^/", ""))
                || (arguments.isEmpty() && text.startsWith("<command-name>") && !name.contains(":"));
        Turn turn = Turn.of(arguments.isEmpty() ? Role.NOTE : Role.USER, "", name + " " + arguments);
        return turn.as(isSetting ? Role.NOTE : Role.USER);
    }

    private static Turn notification(String text) {
        String said = Stream.of("summary", "event", "result")
                .map(field -> Tags.inside(field, text))
                .collect(Collectors.joining("\n"));
        return Turn.injected("notification", text)
                .showing(said.isBlank() ? Tags.unwrapped(text) : said.replace("\n\n\n", "\n"))
                .answering(Tags.inside("tool-use-id", text))
                .failing(Tags.inside("status", text).equals("failed"));
    }

    private static Turn fromAnother(String origin, String text) {
        return Turn.of(Role.USER, "", text)
                .from(origin)
                .showing(Tags.leading(text).isEmpty() ? text : Tags.unwrapped(text));
    }

    private static String streams(String kind, String text) {
        return Tags.inside(kind + "-stdout", text) + "\n" + Tags.inside(kind + "-stderr", text);
    }
}
