package pibmo.recall.clients.pi;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.Attachments;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.Tags;
import pibmo.recall.transcript.parse.ToolCalls;

/**
 * Reads pi's records. Each names its parent, and going back in a conversation gives an earlier record a second child.
 *
 * @param own the id in the file's name
 */
record PiRecords(String own) implements RecordReader {
    private static final Pattern SKILL =
            Pattern.compile("(?s)<skill name=\"([^\"]+)\" location=\"[^\"]+\">\\n(.*?)\\n</skill>(?:\\n\\n(.*))?");
    private static final Set<String> SPOKEN = Set.of("user", "assistant", "toolResult", "bashExecution");
    private static final String ORIGIN = "origin";
    private static final String STARTED = "started";
    private static final String LAST_ROW = "last row";

    @Override
    public void read(JsonValue row, ParseState state, List<Turn> turns) {
        state.timed(row.get("timestamp"));
        if (row.text("type").equals("session")) {
            header(row, state);
            return;
        }
        attribute(state);
        String place = follow(row, state, turns);
        switch (row.text("type")) {
            case "message" -> message(row.get("message"), place, turns);
            case "session_info" -> state.titled(row.text("name"), SessionInfo.TitleRank.CHOSEN);
            case "compaction" -> turns.add(Turn.of(Role.NOTE, "", Turn.COMPACTED + row.text("summary")));
            case "branch_summary" ->
                turns.add(Turn.of(Role.NOTE, "", row.text("summary")).at(place));
            case "custom_message" -> turns.add(fromExtension(row));
            default -> {}
        }
        count(row, state);
    }

    @Override
    public boolean isBookkeeping(JsonValue row) {
        return Set.of("session", "session_info", "model_change", "thinking_level_change", "label", "custom", "usage")
                        .contains(row.text("type"))
                || row.get("message").text("role").equals("system");
    }

    @Override
    public boolean ignores(String parent, String field) {
        return Set.of("details", "sections", "toolsAdded", "systemMessage").contains(field);
    }

    private static void header(JsonValue row, ParseState state) {
        state.cwd(row.text("cwd"));
        state.notes().put(STARTED, state.time());
        String file = Text.tail(row.text("parentSession"), 255);
        String name = file.substring(file.lastIndexOf('/') + 1);
        state.notes().put(ORIGIN, name.substring(name.indexOf('_') + 1).replaceFirst("\\.jsonl$", ""));
    }

    /** A fork starts with copies of its origin's records, which are older than its header and stay the origin's. */
    private void attribute(ParseState state) {
        String origin = state.notes().get(ORIGIN);
        if (!origin.isEmpty() && state.time() < state.notes().number(STARTED)) {
            state.session(origin);
            state.forkedFrom(origin);
        } else {
            state.session(own);
        }
    }

    /** Gives the record's place: the last message or summary on its branch, whatever settings or labels came since. */
    private static String follow(JsonValue row, ParseState state, List<Turn> turns) {
        String id = Text.head(row.text("id"), 100);
        if (id.isEmpty()) {
            // Version 1 is a plain list.
            return "";
        }
        String parent = Text.head(row.text("parentId"), 100);
        String place = parent.isEmpty()
                ? "start of " + state.session()
                : ParseState.latest(state.recent().get(parent), parent);
        if (!parent.equals(state.notes().get(LAST_ROW))) {
            turns.add(Turn.notice(Mark.REWINDS, place, state.time()));
        }
        state.notes().put(LAST_ROW, id);
        if (!SPOKEN.contains(row.get("message").text("role"))
                && !row.get("summary").exists()) {
            state.recent().put(id, place);
        }
        return place;
    }

    private static void message(JsonValue message, String place, List<Turn> turns) {
        JsonValue content = message.get("content");
        switch (message.text("role")) {
            case "user" -> {
                List<Turn> added = new ArrayList<>();
                turns.add(Attachments.addTo(Turn.of(Role.USER, "", typed(content.prose(), added)), content)
                        .at(place));
                turns.addAll(added);
            }
            case "assistant" -> reply(message, turns);
            case "toolResult" ->
                turns.add(Attachments.addTo(
                                Turn.of(Role.TOOL_OUTPUT, message.text("toolCallId"), content.prose()), content)
                        .failing(message.get("isError").isTrue()));
            case "bashExecution" -> {
                turns.add(Turn.of(Role.USER, "", "!" + message.text("command"))
                        .with(Mark.ASIDE)
                        .at(place));
                turns.add(Turn.injected("shell", message.text("output"))
                        .failing(message.get("exitCode").number(0) != 0));
            }
            case "custom", "hookMessage" -> turns.add(fromExtension(message));
            default -> {}
        }
    }

    /** Gives the user's own words. A skill or a file that pi has put before them goes into {@code added}. */
    private static String typed(String text, List<Turn> added) {
        Matcher skill = SKILL.matcher(text);
        if (skill.matches()) {
            added.add(Turn.injected("skill", skill.group(2)));
            return "/skill:" + skill.group(1) + (skill.group(3) == null ? "" : " " + skill.group(3));
        }
        return text.startsWith("<file name=\"/")
                ? Tags.without("file", text, file -> added.add(Turn.injected("attachment", file)))
                : text;
    }

    private static void reply(JsonValue message, List<Turn> turns) {
        for (JsonValue block : message.get("content").items()) {
            switch (block.text("type")) {
                case "thinking" -> turns.add(Turn.of(Role.THINKING, "", block.text("thinking")));
                case "toolCall" ->
                    turns.add(ToolCalls.of(block.text("id"), block.text("name"), block.get("arguments")));
                default -> turns.add(Turn.of(Role.ASSISTANT, "", block.prose()));
            }
        }
        boolean aborted = message.text("stopReason").equals("aborted");
        turns.add(Turn.of(Role.NOTE, "", aborted ? Turn.INTERRUPTED : message.text("errorMessage")));
    }

    private static Turn fromExtension(JsonValue message) {
        return Turn.injected("extension", message.get("content").prose());
    }

    /** Replies have tokens, and so do summaries. A record's id is short, but with its time it is the same only in a fork. */
    private static void count(JsonValue row, ParseState state) {
        JsonValue request = row.get("message").exists() ? row.get("message") : row;
        JsonValue tokens = request.get("usage");
        state.used(new Usage(
                row.text("id") + " " + row.text("timestamp"),
                request.text("model"),
                tokens.get("input").number(0),
                tokens.get("output").number(0),
                tokens.get("cacheRead").number(0),
                tokens.get("cacheWrite").number(0)));
    }
}
