package pibmo.recall.agent.imports;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.stored.RecordedBytes;

/**
 * Tells which of a conversation's rows its stored file lacks. A row that equals any earlier line is not lacking, so two
 * exports can be imported in turn without end, and add nothing.
 */
public final class StoredRows {
    private StoredRows() {}

    /** Takes a file whose first {@code length} bytes are sound, and closes it. */
    public static List<ExportedConversation.Row> lacking(
            FileBytes stored, long length, List<ExportedConversation.Row> rows) throws IOException {
        Set<List<String>> known = read(stored, length);
        List<ExportedConversation.Row> lacking = new ArrayList<>();
        for (ExportedConversation.Row row : rows) {
            try (JsonParser json = JsonDigest.parserOf(row.json().open())) {
                json.nextToken();
                if (!known.contains(List.of(row.table(), row.key(), JsonDigest.of(json)))) {
                    lacking.add(row);
                }
            }
        }
        // The conversation's own row dates the messages after it, so it leads them even if an earlier line equals it.
        if (!lacking.isEmpty() && !lacking.contains(rows.get(0))) {
            lacking.add(0, rows.get(0));
        }
        return lacking;
    }

    private static Set<List<String>> read(FileBytes stored, long length) throws DiskException {
        Set<List<String>> known = new HashSet<>();
        try (InputStream in = Channels.newInputStream(new RecordedBytes(stored, length));
                JsonParser json = JsonDigest.parserOf(in)) {
            while (json.nextToken() != null) {
                List<String> line = new ArrayList<>(3);
                while (json.nextToken() == JsonToken.FIELD_NAME) {
                    boolean isRow = json.currentName().equals("row");
                    json.nextToken();
                    line.add(isRow ? JsonDigest.of(json) : json.getText());
                }
                known.add(line);
            }
        } catch (IOException e) {
            throw new DiskException("read", stored.path(), e);
        }
        return known;
    }
}
