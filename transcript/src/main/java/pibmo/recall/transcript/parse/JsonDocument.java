package pibmo.recall.transcript.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.util.Collections;
import java.util.Set;
import java.util.function.Predicate;

/** Reads a file that is one JSON document as records: each item of its lists, and what the other fields say. */
final class JsonDocument {
    private static final Set<String> LISTS = Set.of("messages", "history", "items", "requests");

    private JsonDocument() {}

    /** Stops when {@code sink} says so, or at damage, before which all has been read. Tells whether there was none. */
    static boolean read(InputStream file, Predicate<JsonValue> sink) throws IOException {
        PushbackReader text =
                new PushbackReader(new InputStreamReader(new StringShortener(file, Long.MAX_VALUE), UTF_8));
        int first = text.read();
        if (first >= 0 && first != '\uFEFF') {
            text.unread(first);
        }
        try (JsonParser parser = LenientJson.JSON.createParser(text)) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                items(parser, sink);
            } else if (parser.currentToken() == JsonToken.START_OBJECT) {
                fields(parser, sink);
            }
            return true;
        } catch (JsonProcessingException damaged) {
            return false;
        }
    }

    private static void fields(JsonParser parser, Predicate<JsonValue> sink) throws IOException {
        boolean goOn = true;
        for (String name = parser.nextFieldName(); goOn && name != null; name = parser.nextFieldName()) {
            boolean isList = parser.nextToken() == JsonToken.START_ARRAY && LISTS.contains(name);
            goOn = isList
                    ? items(parser, sink)
                    : sink.test(new JsonValue(Collections.singletonMap(
                            name, LenientJson.value(parser).value())));
        }
    }

    private static boolean items(JsonParser parser, Predicate<JsonValue> sink) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (!sink.test(LenientJson.value(parser))) {
                return false;
            }
        }
        return true;
    }
}
