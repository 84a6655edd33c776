package pibmo.recall.transcript;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gemini CLI. Its log can withdraw messages, but what was said stays said, so removals are not obeyed. */
final class GeminiDialect implements Dialect {
    private static final Pattern FOLDER =
            Pattern.compile("(?:Workspace Directories:\\**\\s*- |working in the directory: )(/[^\\n]+)");
    private static final Pattern FAILED = Pattern.compile("(?m)^Exit Code: -?[1-9]");
    private static final Pattern WRAPPING = Pattern.compile("</?untrusted_context>|(?m)^Process Group PGID: \\d+$");

    /** Compressing or resuming a chat writes its messages out again, quicker than anyone types or answers. */
    private static final long REPLAY_MILLISECONDS = 200;

    @Override
    public void read(Node row, Setting setting, List<Turn> turns) {
        Node header = row.get("$set").exists() ? row.get("$set") : row;
        if (row.get("sessionId").exists()) {
            // A subagent's file lies in a folder that is named after its parent.
            setting.session =
                    setting.agent.isEmpty() ? Setting.latest(row.text("sessionId"), setting.session) : setting.session;
        }
        long before = setting.time;
        setting.timed(row.first("timestamp", "ts", "startTime"));
        setting.titled(setting.agent.isEmpty() ? header.text("summary") : "", Setting.TitleRank.MADE);
        header.get("messages").items().forEach(message -> message(message, setting, turns));
        message(row, setting, turns);
        if (setting.time - before < REPLAY_MILLISECONDS) {
            turns.replaceAll(Turn::perhapsReplayed);
        }
    }

    @Override
    public boolean isBookkeeping(Node row) {
        return !row.first("content", "parts", "type").exists()
                || row.text("type").equals("info")
                || row.get("content").prose().startsWith("<session_context>");
    }

    private static void message(Node row, Setting setting, List<Turn> turns) {
        String speaker = row.first("type", "role").text();
        Node content = row.first("content", "parts");
        row.get("thoughts")
                .items()
                .forEach(thought -> turns.add(
                        Turn.of(Role.THINKING, "", thought.text("subject") + "\n" + thought.text("description"))));
        String text = content.items().stream()
                .filter(part -> !part.get("thought").isTrue())
                .map(Node::prose)
                .collect(Collectors.joining());
        switch (speaker) {
            case "user" ->
                turns.add(typed(
                        row.get("displayContent").exists()
                                ? row.get("displayContent").prose()
                                : text,
                        setting));
            case "gemini", "model" ->
                turns.add(Turn.of(text.startsWith("Got it. Thanks for the ") ? Role.NOTE : Role.ASSISTANT, "", text));
            case "info", "error", "warning" ->
                turns.add(Turn.of(Role.NOTE, "", text.startsWith("Request cancelled") ? Turn.INTERRUPTED : text));
            default -> {}
        }
        for (Node call : row.get("toolCalls").items()) {
            turns.add(Calls.of(call.text("id"), call.text("name"), call.get("args")));
            call.get("result").items().forEach(result -> turns.add(output(result, call.text("id"))));
        }
        if (row.get("type").exists()) {
            content.items().stream()
                    .filter(part -> part.get("functionResponse").exists())
                    .forEach(part -> turns.add(output(part, "")));
        }
    }

    private static Turn typed(String text, Setting setting) {
        if (text.startsWith("<session_context>") || text.startsWith("This is the Gemini CLI. We are setting up")) {
            FOLDER.matcher(text)
                    .results()
                    .findFirst()
                    .ifPresent(folder -> setting.cwd = Setting.latest(folder.group(1), setting.cwd));
            return Turn.of(Role.NOTE, "", "");
        }
        return Turn.of(
                text.contains("<state_snapshot>") || text.startsWith("System: Please continue") ? Role.NOTE : Role.USER,
                "",
                text);
    }

    private static Turn output(Node result, String callId) {
        Node response = result.get("functionResponse").get("response");
        String text = response.exists()
                ? (response.first("output", "error").isText()
                        ? response.first("output", "error").text()
                        : response.flat())
                : result.prose();
        return Turn.of(
                        Role.TOOL_OUTPUT,
                        Setting.latest(result.get("functionResponse").text("id"), callId),
                        WRAPPING.matcher(text).replaceAll(""))
                .failing(response.get("error").exists() || FAILED.matcher(text).find());
    }
}
