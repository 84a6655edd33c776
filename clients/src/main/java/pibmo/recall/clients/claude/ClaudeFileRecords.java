package pibmo.recall.clients.claude;

import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.FileRecords;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;

/** Finds whole files in the results of Claude's tools, and the copies that its file history names. */
final class ClaudeFileRecords implements FileRecords {
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w@.-]*");

    @Override
    public void read(JsonValue row, FileRole transcript, Sink sink) {
        row.get("snapshot")
                .get("trackedFileBackups")
                .fields()
                .forEach((path, backup) -> backup(path, backup, transcript, sink));
        backup(row.text("trackingPath"), row.get("backup"), transcript, sink);
        List<JsonValue> blocks = row.get("message").get("content").items();
        if (blocks.size() == 1 && row.get("toolUseResult").exists()) {
            result(blocks.get(0).text("tool_use_id"), row.get("toolUseResult"), sink);
        }
    }

    private static void result(String call, JsonValue result, Sink sink) {
        JsonValue read = result.get("file");
        if (read.get("content").isText()
                && read.get("startLine").number(0) == 1
                && read.get("numLines").number(-1) == read.get("totalLines").number(0)) {
            sink.after(call, read.text("content"));
        }
        // Some versions write an empty text for a file that they did not keep.
        if (!result.text("originalFile").isEmpty()) {
            sink.before(call, result.text("originalFile"));
        }
        if (result.text("type").matches("create|update")
                && result.get("content").isText()) {
            sink.after(call, result.text("content"));
        }
    }

    private static void backup(String path, JsonValue backup, FileRole transcript, Sink sink) {
        String name = backup.text("backupFileName");
        if (!PLAIN_NAME.matcher(name).matches() || transcript.conversation().isEmpty()) {
            return;
        }
        String copy = ClaudeFiles.desktopFolderOf(transcript.path()) + "file-history/" + transcript.conversation() + "/"
                + name;
        ParseState clock = new ParseState("", "");
        clock.timed(backup.get("backupTime"));
        if (clock.time() != 0) {
            sink.backedUp(path, new RelativePath(copy), Instant.ofEpochMilli(clock.time()));
        }
    }
}
