package pibmo.recall.clients.gemini;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.Attachments;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.Notes;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.Tags;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads Gemini CLI's chats. Its log can withdraw messages, but what was said stays said, so they are only marked. */
final class GeminiRecords implements RecordReader {
    private static final Pattern FOLDER =
            Pattern.compile("(?:Workspace Directories:\\**\\s*- |working in the directory: )(/[^\\n]+)");
    private static final Pattern FAILED = Pattern.compile("(?m)^Exit Code: -?[1-9]");
    private static final Pattern WRAPPING = Pattern.compile("</?untrusted_context>|(?m)^Process Group PGID: \\d+$");

    /** Compressing or resuming a chat writes its messages out again, quicker than anyone types or answers. */
    private static final long REPLAY_MILLISECONDS = 200;

    private static final Pattern SHELL_ESCAPE = Pattern.compile(
            "(?s)I ran the following shell command:\\n```sh\\n(.*?)\\n```\\s*This produced the following result:\\n```\\n?(.*?)\\n?```\\s*");
    private static final String INCLUDED = "--- Content from referenced files ---";
    private static final Pattern EDITOR_CONTEXT =
            Pattern.compile("Here is (?:the user's|a summary of changes in the user's) editor context");
    private static final String LAST_PROMPT = "last prompt";

    /** Set from a summary until the removal of what it stands for. */
    private static final String COMPACTING = "compacting";

    @Override
    public void read(JsonValue row, ParseState state, List<Turn> turns) {
        JsonValue header = row.get("$set").exists() ? row.get("$set") : row;
        if (row.get("sessionId").exists()) {
            // A subagent's file lies in a folder that is named after its parent.
            state.session(state.isSubagent() ? "" : row.text("sessionId"));
        }
        long before = state.time();
        state.timed(row.first("timestamp", "ts", "startTime"));
        state.titled(state.isSubagent() ? "" : header.text("summary"), SessionInfo.TitleRank.MADE);
        header.get("messages").items().forEach(message -> message(message, state, turns));
        message(row, state, turns);
        boolean atOnce = state.time() - before < REPLAY_MILLISECONDS;
        if (atOnce) {
            turns.replaceAll(turn -> turn.copiedWithin(Turn.ANY_TIME));
        }
        withdrawals(row, atOnce, state, turns);
    }

    @Override
    public boolean ignores(String parent, String field) {
        return parent.equals("$patch") && field.equals("updates");
    }

    /** Only the reply shows that a prompt began a replay: it comes at once, and as a list of parts. */
    private static void withdrawals(JsonValue row, boolean atOnce, ParseState state, List<Turn> turns) {
        Notes notes = state.notes();
        if (row.get("type").exists()) {
            boolean replayed = atOnce
                    && row.text("type").equals("gemini")
                    && !row.get("content").isText();
            long prompt = notes.number(LAST_PROMPT);
            notes.put(LAST_PROMPT, "");
            for (Turn turn : turns) {
                if (turn.role() == Role.USER && !atOnce) {
                    notes.put(LAST_PROMPT, turn.hash());
                }
                if (turn.isCompaction()) {
                    notes.put(COMPACTING, true);
                }
            }
            if (replayed && prompt != 0) {
                turns.add(Turn.retraction(prompt));
            }
        }
        if (row.get("$rewindTo").isText()) {
            turns.add(Turn.notice(Mark.REWINDS, row.text("$rewindTo"), state.time()));
        }
        JsonValue removed = row.get("$patch").get("removeIds");
        if (removed.exists()) {
            if (!notes.has(COMPACTING)) {
                removed.items().forEach(id -> turns.add(Turn.notice(Mark.DROPS, id.text(), state.time())));
            }
            notes.put(COMPACTING, false);
        }
    }

    @Override
    public boolean isBookkeeping(JsonValue row) {
        return !row.first("content", "parts", "type").exists()
                || row.text("type").equals("info")
                || row.get("content").prose().startsWith("<session_context>");
    }

    private static void message(JsonValue row, ParseState state, List<Turn> turns) {
        String speaker = row.first("type", "role").text();
        JsonValue content = row.first("content", "parts");
        row.get("thoughts")
                .items()
                .forEach(thought -> turns.add(
                        Turn.of(Role.THINKING, "", thought.text("subject") + "\n" + thought.text("description"))));
        String text = content.items().stream()
                .filter(part -> !part.get("thought").isTrue())
                .map(JsonValue::prose)
                .collect(Collectors.joining());
        switch (speaker) {
            case "user" -> {
                String words = row.get("displayContent").exists()
                        ? row.get("displayContent").prose()
                        : text;
                List<Turn> added = new ArrayList<>();
                turns.add(Attachments.addTo(typed(words, state, added), content).at(row.text("id")));
                turns.addAll(added);
            }
            case "gemini", "model" ->
                turns.add(Turn.of(text.startsWith("Got it. Thanks for the ") ? Role.NOTE : Role.ASSISTANT, "", text));
            case "info", "error", "warning" ->
                turns.add(Turn.of(Role.NOTE, "", text.startsWith("Request cancelled") ? Turn.INTERRUPTED : text));
            default -> {}
        }
        used(row, state);
        for (JsonValue call : row.get("toolCalls").items()) {
            turns.add(ToolCalls.of(call.text("id"), call.text("name"), call.get("args")));
            call.get("result").items().forEach(result -> turns.add(output(result, call.text("id"))));
        }
        if (row.get("type").exists()) {
            content.items().stream()
                    .filter(part -> part.get("functionResponse").exists())
                    .forEach(part -> turns.add(output(part, "")));
        }
    }

    private static void used(JsonValue row, ParseState state) {
        JsonValue tokens = row.get("tokens");
        long cached = tokens.get("cached").number(0);
        if (tokens.exists()) {
            state.used(new Usage(
                    state.session() + " " + row.first("id", "timestamp").text(),
                    row.text("model"),
                    Math.max(0, tokens.get("input").number(0) - cached)
                            + tokens.get("tool").number(0),
                    tokens.get("output").number(0) + tokens.get("thoughts").number(0),
                    cached,
                    0));
        }
    }

    /** What the client has added to the user's words goes into {@code added}. */
    private static Turn typed(String text, ParseState state, List<Turn> added) {
        if (text.startsWith("<session_context>") || text.startsWith("This is the Gemini CLI. We are setting up")) {
            FOLDER.matcher(text).results().findFirst().ifPresent(folder -> state.cwd(folder.group(1)));
            return Turn.of(Role.NOTE, "", "");
        }
        if (text.contains("<state_snapshot>")) {
            return Turn.of(Role.NOTE, "", text)
                    .showing(Turn.COMPACTED + Tags.fields(Tags.inside("state_snapshot", text)));
        }
        if (text.startsWith("System: Please continue")
                || EDITOR_CONTEXT.matcher(text).lookingAt()) {
            return Turn.of(Role.NOTE, "", text);
        }
        Matcher shell = SHELL_ESCAPE.matcher(text);
        if (shell.matches()) {
            added.add(Turn.injected("shell", shell.group(2)));
            return Turn.of(Role.USER, "", "!" + shell.group(1)).with(Mark.ASIDE);
        }
        String words = Tags.without("hook_context", text, context -> added.add(Turn.injected("hook", context)));
        int included = words.indexOf(INCLUDED);
        if (included >= 0) {
            added.add(Turn.injected(
                    "attachment", words.substring(included + INCLUDED.length()).replace("--- End of content ---", "")));
            words = words.substring(0, included);
        }
        return Tags.unknownWrapper(words).orElse(Turn.of(Role.USER, "", words));
    }

    private static Turn output(JsonValue result, String callId) {
        JsonValue response = result.get("functionResponse").get("response");
        String text = response.exists()
                ? (response.first("output", "error").isText()
                        ? response.first("output", "error").text()
                        : response.flat())
                : result.prose();
        return Turn.of(
                        Role.TOOL_OUTPUT,
                        ParseState.latest(result.get("functionResponse").text("id"), callId),
                        WRAPPING.matcher(text).replaceAll(""))
                .failing(response.get("error").exists() || FAILED.matcher(text).find())
                .withIf(
                        text.startsWith("[Operation Cancelled]") || text.startsWith("Tool execution denied"),
                        Mark.REFUSED);
    }
}
