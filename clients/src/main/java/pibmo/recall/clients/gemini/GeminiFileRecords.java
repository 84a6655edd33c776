package pibmo.recall.clients.gemini;

import pibmo.recall.clients.api.FileRecords;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.transcript.parse.JsonValue;

/** Finds the file before and after an edit, which Gemini keeps in order to show the difference. */
final class GeminiFileRecords implements FileRecords {
    @Override
    public void read(JsonValue row, FileRole transcript, Sink sink) {
        (row.get("$set").exists() ? row.get("$set") : row)
                .get("messages")
                .items()
                .forEach(message -> read(message, transcript, sink));
        for (JsonValue call : row.get("toolCalls").items()) {
            JsonValue shown = call.get("resultDisplay");
            if (!shown.text("originalContent").isEmpty()) {
                sink.before(call.text("id"), shown.text("originalContent"));
            }
            if (shown.get("newContent").isText()) {
                sink.after(call.text("id"), shown.text("newContent"));
            }
        }
    }
}
