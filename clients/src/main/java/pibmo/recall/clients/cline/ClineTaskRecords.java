package pibmo.recall.clients.cline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.ContentBlocks;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.Tags;
import pibmo.recall.transcript.parse.ToolCalls;

/**
 * Reads the messages of a task of Cline's extension. Most models write a call as tags in their text, and the next message
 * has its result. Messages may lack ids and times, so their numbers tell equal ones apart.
 */
final class ClineTaskRecords implements RecordReader {
    private static final Pattern CALL =
            Pattern.compile("(?sm)^<([a-z]{1,20}(?:_[a-z]{1,20}){1,5})>\\s*+(<.*)</\\1>\\s*\\z");
    private static final Pattern ARGUMENT = Pattern.compile("(?s)<([a-z_]{1,40})>(.*?)(?:</\\1>|\\z)");
    private static final Pattern RESULT = Pattern.compile("(?s)\\[([a-z_]+)(?: .*?)?] Result:");
    private static final Pattern TYPED =
            Pattern.compile("(?sm)^<(task|feedback|answer|user_message)>(.*?)(?:</\\1>|\\z)");
    private static final Pattern FEEDBACK =
            Pattern.compile("(?s)The user [^\\n]{0,100}feedback:\\s*<(feedback)>(.*?)(?:</feedback>|\\z)");
    private static final Pattern FOLDER = Pattern.compile("(?m)^# Current Working Directory \\((.+)\\) Files");

    /** The tools by which the model speaks to the user, each with the argument that has its words. */
    private static final Map<String, String> SPEECH = Map.of(
            "attempt_completion", "result", "ask_followup_question", "question", "plan_mode_respond", "response");

    private static final String COUNT = "messages";

    @Override
    public void read(JsonValue message, ParseState state, List<Turn> turns) {
        long number = state.notes().number(COUNT) + 1;
        state.notes().put(COUNT, number);
        // A task's id is the time of its start.
        if (number == 1 && state.session().matches("\\d{13}")) {
            state.timed(new JsonValue(Long.parseLong(state.session())));
        }
        state.timed(message.get("ts"));
        boolean isUsers = message.text("role").equals("user");
        for (JsonValue block : message.get("content").items()) {
            if (block.text("type").equals("tool_use")) {
                turns.add(call(block.text("id"), block.text("name"), block.get("input")));
            } else if (block.text("type").equals("tool_result")) {
                sent(block.get("content").prose(), block.text("tool_use_id"), true, turns);
            } else if (!ContentBlocks.isText(block)) {
                turns.add(ContentBlocks.turnOf(block));
            }
        }
        String text = message.get("content").prose();
        if (isUsers) {
            String words = Tags.without(
                    "environment_details",
                    text,
                    details -> FOLDER.matcher(details).results().forEach(folder -> state.cwd(folder.group(1))));
            sent(words.strip(), "call " + (number - 1), false, turns);
        } else {
            reply(text, number, turns);
        }
    }

    private static void reply(String text, long number, List<Turn> turns) {
        String words = Tags.without("thinking", text, thought -> turns.add(Turn.of(Role.THINKING, "", thought)));
        Matcher call = CALL.matcher(words);
        boolean calls = call.find();
        turns.add(Turn.of(Role.ASSISTANT, "text " + number, calls ? words.substring(0, call.start()) : words));
        if (calls) {
            Map<String, String> arguments = new LinkedHashMap<>();
            ARGUMENT.matcher(call.group(2))
                    .results()
                    .forEach(one -> arguments.put(one.group(1), one.group(2).strip()));
            turns.add(call("call " + number, call.group(1), new JsonValue(arguments)));
        }
    }

    private static Turn call(String id, String tool, JsonValue arguments) {
        String words = SPEECH.get(tool);
        return words == null ? ToolCalls.of(id, tool, arguments) : Turn.of(Role.ASSISTANT, id, arguments.text(words));
    }

    /** Takes the user's words out of what was sent to the model. A file that a tool has read may have the same tags. */
    private static void sent(String text, String call, boolean isResult, List<Turn> turns) {
        Matcher result = RESULT.matcher(text);
        boolean named = result.lookingAt();
        boolean isOutput = named ? !SPEECH.containsKey(result.group(1)) : isResult;
        String body = named ? text.substring(result.end()) : text;
        Matcher typed = (isOutput ? FEEDBACK : TYPED).matcher(body);
        String rest = typed.replaceAll("").strip();
        if (isOutput) {
            boolean refused = rest.startsWith("The user denied this operation");
            turns.add(Turn.of(Role.TOOL_OUTPUT, call, rest)
                    .failing(refused || rest.startsWith("The tool execution failed"))
                    .withIf(refused, Mark.REFUSED));
        }
        typed.reset()
                .results()
                .forEach(words -> turns.add(Turn.of(Role.USER, "after " + call, words.group(2))
                        .withIf(isOutput || words.group(1).equals("answer"), Mark.ASIDE)));
        if (!isOutput && !named) {
            turns.add(Turn.injected("client", Tags.fields(rest)));
        }
    }
}
