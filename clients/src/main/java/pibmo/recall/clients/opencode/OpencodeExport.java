package pibmo.recall.clients.opencode;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Turns an extract into the document that {@code opencode export} would have printed, from each row's last state. */
final class OpencodeExport {
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    /** A conversation's columns, each with its place in the document. */
    private static final String COLUMNS = """
            id:id slug:slug project_id:projectID parent_id:parentID directory:directory path:path title:title
            version:version agent:agent cost:cost
            summary_additions:summary/additions summary_deletions:summary/deletions summary_files:summary/files
            tokens_input:tokens/input tokens_output:tokens/output tokens_reasoning:tokens/reasoning
            tokens_cache_read:tokens/cache/read tokens_cache_write:tokens/cache/write
            time_created:time/created time_updated:time/updated time_archived:time/archived""";

    /** The columns that hold JSON, and have the same name in the document. */
    private static final List<String> JSON_COLUMNS = List.of("model", "metadata", "permission", "revert");

    private OpencodeExport() {}

    /** Rewrites the file in place. */
    static void convert(Path file) throws IOException {
        Map<String, SortedMap<String, JsonNode>> tables = rowsIn(file);
        ObjectNode document = JSON.createObjectNode();
        for (JsonNode session : rowsOf("session", tables)) {
            document.set("info", infoOf(session));
        }
        ArrayNode messages = document.putArray("messages");
        Map<String, ArrayNode> partsByMessage = new HashMap<>();
        for (JsonNode message : rowsOf("message", tables)) {
            ObjectNode entry = messages.addObject();
            entry.set("info", dataOf(message));
            partsByMessage.put(message.path("id").asText(), entry.putArray("parts"));
        }
        for (JsonNode part : rowsOf("part", tables)) {
            String message = part.path("message_id").asText();
            partsByMessage
                    .getOrDefault(message, JSON.createArrayNode())
                    .add(dataOf(part).put("messageID", message));
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            JSON.writeValue(out, document);
        }
    }

    /** The rows that are not deleted, by table and key. */
    private static Map<String, SortedMap<String, JsonNode>> rowsIn(Path file) throws IOException {
        Map<String, SortedMap<String, JsonNode>> tables = new HashMap<>();
        try (InputStream in = Files.newInputStream(file);
                MappingIterator<JsonNode> lines = JSON.readerFor(JsonNode.class).readValues(in)) {
            while (lines.hasNextValue()) {
                JsonNode line = lines.nextValue();
                tables.computeIfAbsent(line.path("table").asText(), table -> new TreeMap<>())
                        .compute(line.path("key").asText(), (key, earlier) -> line.get("row"));
            }
        }
        return tables;
    }

    private static Collection<JsonNode> rowsOf(String table, Map<String, SortedMap<String, JsonNode>> tables) {
        return tables.getOrDefault(table, new TreeMap<>()).values();
    }

    private static ObjectNode infoOf(JsonNode session) throws IOException {
        ObjectNode info = JSON.createObjectNode();
        for (String pair : COLUMNS.split("\\s+", -1)) {
            String column = pair.substring(0, pair.indexOf(':'));
            String place = "/" + pair.substring(pair.indexOf(':') + 1);
            if (session.hasNonNull(column)) {
                int name = place.lastIndexOf('/');
                info.withObject(JsonPointer.compile(place.substring(0, name)))
                        .set(place.substring(name + 1), session.get(column));
            }
        }
        for (String column : JSON_COLUMNS) {
            if (session.hasNonNull(column)) {
                info.set(column, JSON.readTree(session.get(column).asText()));
            }
        }
        return info;
    }

    private static ObjectNode dataOf(JsonNode row) throws IOException {
        return JSON.readValue(row.path("data").asText(), ObjectNode.class)
                .put("id", row.path("id").asText())
                .put("sessionID", row.path("session_id").asText());
    }
}
