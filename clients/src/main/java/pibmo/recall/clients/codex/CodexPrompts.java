package pibmo.recall.clients.codex;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.Attachments;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.Tags;

/** Tells what the user typed from all else that Codex sends in the user's name. */
final class CodexPrompts {
    private static final Pattern BOILERPLATE = Pattern.compile(
            "(?s)\\s*+(?:<(?:environment_context|user_instructions|turn_aborted|skill|recommended_plugins|permissions instructions)>"
                    + "(?:\\s*\\n|.*>\\s*$)|</?image(?: name=[^>]*)?>\\s*$|# AGENTS\\.md instructions(?: for [/\\\\~A-Z]|\\s*\\n))");
    private static final Pattern REQUEST = Pattern.compile("(?m)^## My request(?: for Codex)?:");
    private static final Pattern REVIEW = Pattern.compile(
            "Review the (?:code changes against the base branch '|code changes introduced by commit |current code changes \\(staged, unstaged)");
    private static final Pattern WARNING =
            Pattern.compile("Warning: (?:apply_patch was requested|The maximum number of unified exec)");
    private static final Map<String, String> ORIGINS = Map.of(
            "subagent_notification", "notification",
            "codex_internal_context", "goal",
            "goal_context", "goal",
            "heartbeat", "heartbeat",
            "user_action", "review",
            "hook_prompt", "hook",
            "ide_context", "IDE",
            "codex_delegation", "agent");

    /** Set once the file has shown that an event follows each message that the user typed. */
    private static final String HAS_EVENTS = "has events";

    private CodexPrompts() {}

    static boolean isBoilerplate(String text) {
        return BOILERPLATE.matcher(text).lookingAt();
    }

    static void event(JsonValue event, ParseState state, List<Turn> turns) {
        state.notes().put(HAS_EVENTS, true);
        read(List.of(event.first("message", "content").prose()), event.get("content"), turns);
    }

    static void message(JsonValue content, ParseState state, List<Turn> turns) {
        read(content.items().stream().map(JsonValue::prose).toList(), content, turns);
        boolean doubtful = state.notes().has(HAS_EVENTS);
        turns.replaceAll(turn -> turn.withIf(
                doubtful && turn.role() == Role.USER && !turn.marks().contains(Mark.ASIDE), Mark.UNCONFIRMED));
    }

    /** The user's own words come last. */
    private static void read(List<String> blocks, JsonValue content, List<Turn> turns) {
        List<String> own = new ArrayList<>();
        for (String block : blocks) {
            if (!isBoilerplate(block) && !isInjected(block, turns)) {
                own.add(block);
            }
        }
        String text = String.join("\n", own);
        Matcher request = REQUEST.matcher(text);
        if (request.find()) {
            turns.add(Turn.injected("IDE", text.substring(0, request.start())));
            text = text.substring(request.end());
        }
        turns.add(Attachments.addTo(Turn.of(Role.USER, "", text), content));
    }

    /** If so, it adds the turns. */
    private static boolean isInjected(String text, List<Turn> turns) {
        String tag = Tags.leading(text);
        int before = turns.size();
        if (tag.equals("user_shell_command")) {
            turns.add(Turn.of(Role.USER, "", "!" + Tags.inside("command", text)).with(Mark.ASIDE));
            turns.add(Turn.injected("shell", text).showing(Tags.inside("result", text)));
        } else if (ORIGINS.containsKey(tag)) {
            JsonValue packed = new JsonValue(Tags.inside(tag, text)).unpacked();
            turns.add(Turn.of(Role.USER, "", text)
                    .from(ORIGINS.get(tag))
                    .showing(packed.isText() ? Tags.unwrapped(text) : packed.flat()));
        } else if (REVIEW.matcher(text).lookingAt()) {
            turns.add(Turn.of(Role.USER, "", text).as(Role.TOOL_CALL));
        } else if (WARNING.matcher(text).lookingAt()) {
            turns.add(Turn.of(Role.USER, "", text).as(Role.NOTE));
        } else {
            Tags.unknownWrapper(text).ifPresent(turns::add);
        }
        return turns.size() > before;
    }
}
