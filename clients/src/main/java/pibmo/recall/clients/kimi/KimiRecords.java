package pibmo.recall.clients.kimi;

import java.util.List;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.Attachments;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.Tags;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads the log of one of Kimi Code's agents, and the fields of a session's state, which has its folder and title. */
final class KimiRecords implements RecordReader {
    @Override
    public void read(JsonValue record, ParseState state, List<Turn> turns) {
        state.timed(record.first("time", "createdAt"));
        switch (record.text("type")) {
            case "turn.prompt", "turn.steer" -> {
                if (isUsers(record)) {
                    turns.add(Attachments.addTo(
                            Turn.of(Role.USER, "", record.get("input").prose()), record.get("input")));
                }
            }
            // This repeats each prompt, and alone has what the client adds.
            case "context.append_message" -> {
                JsonValue message = record.get("message");
                if (message.text("role").equals("user") && !isUsers(message)) {
                    turns.add(Turn.injected(
                            "client", Tags.unwrapped(message.get("content").prose())));
                }
            }
            case "context.append_loop_event" -> event(record.get("event"), turns);
            case "turn.cancel" -> turns.add(Turn.of(Role.NOTE, "", Turn.INTERRUPTED));
            case "usage.record" -> usage(record, state);
            case "" -> {
                state.titled(
                        record.text("title").equals("New Session") ? "" : record.text("title"),
                        SessionInfo.TitleRank.MADE);
                if (record.first("workDir", "cwd").isText()) {
                    state.movedTo(record.first("workDir", "cwd").text());
                }
            }
            default -> {}
        }
    }

    @Override
    public boolean isBookkeeping(JsonValue record) {
        return !record.text("type").startsWith("context.");
    }

    private static boolean isUsers(JsonValue record) {
        return record.get("origin").text("kind").equals("user");
    }

    private static void event(JsonValue event, List<Turn> turns) {
        String call = event.text("toolCallId");
        switch (event.text("type")) {
            case "content.part" -> {
                turns.add(Turn.of(Role.THINKING, "", event.get("part").text("think")));
                turns.add(Turn.of(Role.ASSISTANT, "", event.get("part").text("text")));
            }
            case "tool.call" -> turns.add(ToolCalls.of(call, event.text("name"), event.get("args")));
            case "tool.result" ->
                turns.add(Turn.of(
                                Role.TOOL_OUTPUT,
                                call,
                                event.get("result").get("output").prose())
                        .failing(event.get("result").get("isError").isTrue()));
            default -> {}
        }
    }

    /** A request has no id, so its time stands for one. */
    private static void usage(JsonValue record, ParseState state) {
        JsonValue tokens = record.get("usage");
        state.used(new Usage(
                state.session() + " " + record.text("agentId") + " " + record.text("time"),
                record.text("model"),
                tokens.get("inputOther").number(0),
                tokens.get("output").number(0),
                tokens.get("inputCacheRead").number(0),
                tokens.get("inputCacheCreation").number(0)));
    }
}
