package pibmo.recall.clients.droid;

import java.util.List;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.ContentBlocks;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.Tags;

/** Reads Droid's transcripts, and the fields of the settings beside each, which have the sum of its tokens. */
final class DroidRecords implements RecordReader {
    private static final Pattern ATTACHED = Pattern.compile("Contents of /.* \\(lines \\d");
    private static final String MODEL = "model";

    @Override
    public void read(JsonValue record, ParseState state, List<Turn> turns) {
        state.timed(record.get("timestamp"));
        switch (record.text("type")) {
            case "session_start" -> {
                state.cwd(record.text("cwd"));
                String title = record.text("sessionTitle");
                state.titled(title.equals("New Session") ? "" : title, SessionInfo.TitleRank.MADE);
            }
            case "message" -> message(record.get("message"), turns);
            case "" -> setting(record, state);
            default -> {}
        }
    }

    @Override
    public boolean isBookkeeping(JsonValue record) {
        return record.text("type").equals("session_start") || record.fields().size() == 1;
    }

    private static void message(JsonValue message, List<Turn> turns) {
        for (JsonValue block : message.get("content").items()) {
            String text = block.prose();
            if (!ContentBlocks.isText(block)) {
                turns.add(ContentBlocks.turnOf(block));
            } else if (!message.text("role").equals("user")) {
                turns.add(Turn.of(Role.ASSISTANT, "", text));
            } else if (ATTACHED.matcher(text).lookingAt()) {
                turns.add(Turn.injected("attachment", text));
            } else {
                String words =
                        Tags.without("system-reminder", text, added -> turns.add(Turn.injected("client", added)));
                turns.add(Tags.unknownWrapper(words).orElse(Turn.of(Role.USER, "", words)));
            }
        }
    }

    private static void setting(JsonValue field, ParseState state) {
        if (field.get(MODEL).exists()) {
            state.notes().put(MODEL, field.text(MODEL));
        }
        JsonValue tokens = field.get("tokenUsage");
        state.used(new Usage(
                state.session(),
                state.notes().get(MODEL),
                tokens.get("inputTokens").number(0),
                tokens.get("outputTokens").number(0),
                tokens.get("cacheReadTokens").number(0),
                tokens.get("cacheCreationTokens").number(0)));
    }
}
