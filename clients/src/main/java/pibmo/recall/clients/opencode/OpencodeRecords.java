package pibmo.recall.clients.opencode;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.Tags;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads the lines of an extract of opencode's database. A row that changed comes again, and gives the same turns' ids. */
final class OpencodeRecords implements RecordReader {
    private static final Pattern NO_TITLE = Pattern.compile("(?:New|Child) session - \\d{4}-.*");
    private static final String REFUSAL = "The user rejected permission";
    private static final String FEEDBACK = "with the following feedback: ";
    private static final String SUMMARY = "summary";

    @Override
    public void read(JsonValue line, ParseState state, List<Turn> turns) {
        JsonValue row = line.get("row");
        if (line.get("deleted").isTrue()) {
            // Going back in a conversation deletes the later rows.
            if (line.text("table").equals("part")) {
                turns.add(Turn.notice(Mark.DROPS, line.text("key"), 0));
            }
            return;
        }
        switch (line.text("table")) {
            case "session" -> session(row, state);
            case "message" -> message(row, row.get("data").unpacked(), state);
            case "part" -> part(row, row.get("data").unpacked(), state, turns);
            default -> {}
        }
    }

    @Override
    public boolean isBookkeeping(JsonValue line) {
        return Set.of("session", "todo").contains(line.text("table"));
    }

    private static void session(JsonValue row, ParseState state) {
        state.cwd(row.text("directory"));
        if (state.time() == 0) {
            state.timed(row.get("time_created"));
        }
        if (!row.text("parent_id").isEmpty()) {
            state.session(row.text("parent_id"));
            state.agent(row.text("id"));
        } else if (!NO_TITLE.matcher(row.text("title")).matches()) {
            state.titled(row.text("title"), SessionInfo.TitleRank.MADE);
        }
    }

    private static void message(JsonValue row, JsonValue data, ParseState state) {
        String id = row.text("id");
        state.timed(row.get("time_created"));
        state.recent().put(id, data.get(SUMMARY).isTrue() ? SUMMARY : data.text("role"));
        JsonValue tokens = data.get("tokens");
        state.used(new Usage(
                id,
                data.text("modelID"),
                tokens.get("input").number(0),
                tokens.get("output").number(0) + tokens.get("reasoning").number(0),
                tokens.get("cache").get("read").number(0),
                tokens.get("cache").get("write").number(0)));
    }

    private static void part(JsonValue row, JsonValue data, ParseState state, List<Turn> turns) {
        String id = row.text("id");
        // An import gives a row a new time, but leaves the one in its data.
        JsonValue start = data.get("state").exists()
                ? data.get("state").get("time").get("start")
                : data.get("time").get("start");
        if (start.number(0) > 0) {
            state.timed(start);
        }
        switch (data.text("type")) {
            case "text" -> turns.add(text(id, data, state.recent().get(row.text("message_id"))));
            case "reasoning" -> turns.add(revisable(Role.THINKING, id, data.text("text")));
            case "tool" -> tool(id, data, turns);
            case "subtask" ->
                turns.add(Turn.of(Role.USER, id, data.text("prompt")).at(id));
            case "file" ->
                turns.add(Turn.of(
                                Role.TOOL_OUTPUT,
                                id,
                                (data.text("mime").startsWith("image/") ? "[image] " : "[attachment] ")
                                        + data.text("filename"))
                        .from("attachment"));
            default -> {}
        }
    }

    /** Takes the role of its message, or an empty text if that lies far back. Only a model's text has a start. */
    private static Turn text(String id, JsonValue data, String role) {
        boolean streamed = data.get("time").get("start").number(0) > 0;
        Turn turn = revisable(Role.ASSISTANT, id, streamed ? data.text("text") : unquoted(data.text("text")));
        if (data.get("synthetic").isTrue()) {
            return turn.from("client");
        }
        if (role.equals(SUMMARY)) {
            return turn.as(Role.NOTE);
        }
        return role.equals("user") || (role.isEmpty() && !streamed)
                ? turn.as(Role.USER).at(id)
                : turn;
    }

    /** Its hash comes from the id alone, so that a row which changed is still one turn. */
    private static Turn revisable(Role role, String id, String text) {
        return Turn.of(role, id, "").showing(text).with(Mark.REVISABLE);
    }

    /** {@code opencode run} puts quotes around an argument that has spaces. */
    private static String unquoted(String text) {
        if (text.length() < 2 || !text.startsWith("\"") || !text.endsWith("\"") || !text.contains(" ")) {
            return text;
        }
        String inner = text.substring(1, text.length() - 1);
        return inner.replace("\\\"", "").contains("\"") ? text : inner.replace("\\\"", "\"");
    }

    private static void tool(String id, JsonValue data, List<Turn> turns) {
        JsonValue step = data.get("state");
        if (step.text("status").equals("pending")) {
            return;
        }
        // The part's id pairs them, since some providers give every call the same one.
        turns.add(ToolCalls.of(id, data.text("tool"), step.get("input")));
        String error = step.text("error");
        if (step.text("status").equals("completed")) {
            turns.add(Turn.of(Role.TOOL_OUTPUT, id, withoutTags(step.text("output")))
                    .failing(step.get("metadata").get("exit").number(0) != 0));
        } else if (error.startsWith(REFUSAL)) {
            turns.add(Turn.of(Role.TOOL_OUTPUT, id, "The user refused this call.")
                    .failing(true)
                    .with(Mark.REFUSED));
            int feedback = error.indexOf(FEEDBACK);
            turns.add(Turn.of(Role.USER, id, feedback < 0 ? "" : error.substring(feedback + FEEDBACK.length()))
                    .with(Mark.ASIDE));
        } else if (step.text("status").equals("error")) {
            turns.add(Turn.of(Role.TOOL_OUTPUT, id, error).failing(true));
        }
    }

    private static String withoutTags(String output) {
        if (output.startsWith("<task ") && output.contains("<task_result>")) {
            return Tags.inside("task_result", output);
        }
        int content = output.startsWith("<path>") ? output.indexOf("\n<content>\n") : -1;
        int end = output.lastIndexOf("\n</content>");
        return content >= 0 && end > content ? output.substring(content + "\n<content>".length(), end) : output;
    }
}
