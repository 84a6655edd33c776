package pibmo.recall.clients.gemini;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.OpenFile;

/** Gives a chat a new {@code lastUpdated}, since Gemini deletes a chat in which that is old, whatever its mtime. */
final class GeminiTimestamp {
    private static final DateTimeFormatter AS_GEMINI_WRITES = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private GeminiTimestamp() {}

    /** A log gets one more line, which a sync takes for an append. The older single document has to be changed. */
    static void give(OpenFile draft, boolean isLog, Instant now) throws IOException {
        String time = "\"" + AS_GEMINI_WRITES.format(now) + "\"";
        long size = draft.size();
        if (isLog) {
            ByteBuffer last = ByteBuffer.allocate(1);
            String newline = draft.fill(last, size - 1) && last.get(0) == '\n' ? "" : "\n";
            draft.write(UTF_8.encode(newline + "{\"$set\":{\"lastUpdated\":" + time + "}}\n"), size);
            return;
        }
        byte[] document = Disk.readAll(draft.path());
        try (JsonParser parser = new JsonFactory().createParser(document)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken() == JsonToken.VALUE_STRING && name.equals("lastUpdated")) {
                    int start = (int) parser.currentTokenLocation().getByteOffset();
                    parser.finishToken();
                    int end = (int) parser.currentLocation().getByteOffset();
                    draft.cutTo(start);
                    draft.write(UTF_8.encode(time), start);
                    draft.write(ByteBuffer.wrap(document, end, document.length - end), start + time.length());
                    return;
                }
                parser.skipChildren();
            }
        } catch (JsonProcessingException damaged) {
            // It goes back as it is.
        }
    }
}
