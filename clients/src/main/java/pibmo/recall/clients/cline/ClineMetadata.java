package pibmo.recall.clients.cline;

import java.util.List;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;

/** Reads what Cline notes beside its messages: the fields of a session's metadata, and the entries of the list of tasks. */
final class ClineMetadata implements RecordReader {
    private static final String PROMPT = "prompt";

    @Override
    public void read(JsonValue record, ParseState state, List<Turn> turns) {
        if (record.get("id").exists()) {
            task(record, state);
            return;
        }
        state.timed(record.get("started_at"));
        if (record.get("cwd").isText()) {
            state.movedTo(record.text("cwd"));
        }
        if (record.get(PROMPT).isText()) {
            state.notes().put(PROMPT, Text.line(record.text(PROMPT), 1000));
        }
        JsonValue metadata = record.get("metadata");
        if (metadata.exists()) {
            state.branch(metadata.get("git").text("branch"));
            state.remote(metadata.get("git").text("url"));
            // A record without a turn counts only if it names the folder.
            state.movedTo("");
            // Until the user renames it, the title is the start of the prompt.
            String title = metadata.text("title");
            state.titled(
                    state.notes().get(PROMPT).contains(Text.line(title, 1000)) ? "" : title,
                    SessionInfo.TitleRank.CHOSEN);
        }
    }

    @Override
    public boolean isBookkeeping(JsonValue record) {
        return true;
    }

    /** The list has only the sum of a task's tokens, which counts as one request. */
    private static void task(JsonValue entry, ParseState state) {
        state.about(entry.text("id"));
        state.timed(entry.get("ts"));
        state.forgetCwd();
        state.cwd(entry.text("cwdOnTaskInitialization"));
        state.identified(entry.text("id"));
        state.used(new Usage(
                entry.text("id"),
                entry.text("modelId"),
                entry.get("tokensIn").number(0),
                entry.get("tokensOut").number(0),
                entry.get("cacheReads").number(0),
                entry.get("cacheWrites").number(0)));
    }
}
