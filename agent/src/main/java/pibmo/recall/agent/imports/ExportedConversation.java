package pibmo.recall.agent.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.source.Imports;

/**
 * Holds one conversation of an export as rows of the export's own bytes.
 *
 * @param rows the conversation with its messages taken out, and then each message
 * @param attachments the ids of the files that its messages name
 */
public record ExportedConversation(ExportFormat format, String id, List<Row> rows, Set<String> attachments) {
    private static final int MOST_MESSAGES = 100_000;
    private static final int LONGEST_KEY = 200;

    /** One JSON value on one line. */
    public record Row(String table, String key, ExportFile.Opener json) {}

    /** Nothing unless the object has a client's messages and an id. */
    static Optional<ExportedConversation> in(Spool spool, List<ExportFormat> formats) throws IOException {
        try (JsonParser json = JsonDigest.parserOf(spool.read(0, spool.size()))) {
            return new Splitter(spool, json, formats).split();
        } catch (JsonProcessingException e) {
            throw BadExport.damaged("it is not valid JSON (" + e.getOriginalMessage() + ")");
        }
    }

    /** Finds the rows' places in one pass over the tokens. */
    private static final class Splitter {
        private final Spool spool;
        private final JsonParser json;
        private final List<ExportFormat> formats;
        private final Map<String, String> ids = new HashMap<>();
        private final List<Row> rows = new ArrayList<>();
        private final Set<String> attachments = new HashSet<>();
        private @Nullable ExportFormat format;

        /** The bytes between the brackets of the messages. */
        private long gapStart;

        private long gapEnd;

        Splitter(Spool spool, JsonParser json, List<ExportFormat> formats) {
            this.spool = spool;
            this.json = json;
            this.formats = formats;
        }

        Optional<ExportedConversation> split() throws IOException {
            json.nextToken();
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                readField(json.currentName(), json.nextToken());
            }
            ExportFormat found = format;
            Optional<String> id = Optional.ofNullable(found).stream()
                    .flatMap(known -> known.ids().stream())
                    .map(field -> ids.getOrDefault(field, ""))
                    .filter(text -> !text.isBlank())
                    .findFirst();
            if (found == null || id.isEmpty()) {
                return Optional.empty();
            }
            rows.add(0, new Row(Imports.CONVERSATION, keyOf(id.get()), this::withoutMessages));
            return Optional.of(new ExportedConversation(found, id.get(), rows, attachments));
        }

        private InputStream withoutMessages() {
            return new SequenceInputStream(spool.read(0, gapStart), spool.read(gapEnd, spool.size()));
        }

        private void readField(String name, JsonToken value) throws IOException {
            for (ExportFormat known : formats) {
                if (format == null && known.messages().equals(name)) {
                    format = known;
                    if (value.isStructStart()) {
                        readMessages(known);
                    }
                } else if (value == JsonToken.VALUE_STRING && known.ids().contains(name)) {
                    ids.put(name, json.getText());
                }
            }
            json.skipChildren();
        }

        private void readMessages(ExportFormat known) throws IOException {
            gapStart = tokenStart() + 1;
            while (!json.nextToken().isStructEnd()) {
                String key = "";
                if (json.hasToken(JsonToken.FIELD_NAME)) {
                    key = json.currentName();
                    json.nextToken();
                }
                long from = tokenStart();
                String own = readMessage(known);
                long to = json.currentLocation().getByteOffset();
                key = key.isEmpty() ? own : key;
                rows.add(new Row(
                        Imports.MESSAGE, key.isEmpty() ? "#" + rows.size() : keyOf(key), () -> spool.read(from, to)));
                if (rows.size() > MOST_MESSAGES) {
                    throw BadExport.overLimit(
                            "it has more than " + MOST_MESSAGES + " messages",
                            "Split it in two, and import the file again");
                }
            }
            gapEnd = tokenStart();
        }

        /** Goes to the message's last byte, notes the files that it names, and gives its id, or an empty text. */
        private String readMessage(ExportFormat known) throws IOException {
            String id = "";
            json.finishToken();
            for (int depth = json.currentToken().isStructStart() ? 1 : 0; depth > 0; ) {
                JsonToken token = json.nextToken();
                if (token.isStructStart() || token.isStructEnd()) {
                    depth += token.isStructStart() ? 1 : -1;
                } else if (token == JsonToken.VALUE_STRING && json.currentName() != null) {
                    id = depth == 1 && json.currentName().equals(known.messageId()) ? json.getText() : id;
                    noteAttachment(known);
                }
            }
            return id;
        }

        private void noteAttachment(ExportFormat known) throws IOException {
            ExportFormat.Attachments files = known.attachments().orElse(null);
            if (files != null && files.fields().contains(json.currentName())) {
                // It may be the end of an address.
                String text = json.getText();
                known.attachmentId(text.substring(text.lastIndexOf('/') + 1)).ifPresent(attachments::add);
            }
        }

        private long tokenStart() {
            return json.currentTokenLocation().getByteOffset();
        }

        private static String keyOf(String id) {
            byte[] bytes = id.getBytes(UTF_8);
            // Through its bytes, since half a surrogate pair would not be read back as it was.
            return id.length() <= LONGEST_KEY ? new String(bytes, UTF_8) : RunningHash.digits(bytes, 32);
        }
    }
}
