package pibmo.recall.clients.codex;

import pibmo.recall.clients.api.FileRecords;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.transcript.parse.JsonValue;

/** Finds what a file held when a patch deleted it. Codex records no other file whole. */
final class CodexFileRecords implements FileRecords {
    @Override
    public void read(JsonValue row, FileRole transcript, Sink sink) {
        JsonValue event = row.get("payload");
        (event.get("item").exists() ? event.get("item") : event)
                .get("changes")
                .fields()
                .forEach((path, change) -> {
                    if (change.text("type").equals("delete")
                            && change.get("content").isText()) {
                        sink.deleted(path, change.text("content"));
                    }
                });
    }
}
