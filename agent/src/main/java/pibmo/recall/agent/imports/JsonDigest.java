package pibmo.recall.agent.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import pibmo.recall.agent.disk.RunningHash;

/** Sums up what a JSON value says, whatever its spacing, its escapes, the spelling of its numbers and the order of its fields. */
final class JsonDigest {
    private static final int LONGEST_UNHASHED = 80;

    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(ConversationReader.LONGEST_TEXT)
                    .build())
            .build();

    private JsonDigest() {}

    static JsonParser parserOf(InputStream in) throws IOException {
        return JSON.createParser(in);
    }

    /** Reads the value at whose first token the parser stands. Each long part gives way to its hash, to save memory. */
    static String of(JsonParser json) throws IOException {
        String text = switch (json.currentToken()) {
            case START_OBJECT -> "{" + String.join(",", sortedFields(json)) + "}";
            case START_ARRAY -> "[" + String.join(",", items(json)) + "]";
            case VALUE_STRING -> delimited(json.getText());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> plainNumber(json.getText());
            default -> json.getText();
        };
        return text.length() <= LONGEST_UNHASHED ? text : "#" + RunningHash.digits(text.getBytes(UTF_8), 32);
    }

    private static List<String> sortedFields(JsonParser json) throws IOException {
        List<String> fields = new ArrayList<>();
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String name = delimited(json.currentName());
            json.nextToken();
            fields.add(name + of(json));
        }
        Collections.sort(fields);
        return fields;
    }

    private static List<String> items(JsonParser json) throws IOException {
        List<String> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(of(json));
        }
        return items;
    }

    /** With its length in front, a text needs no escapes. */
    private static String delimited(String text) {
        return text.length() + ":" + text;
    }

    private static String plainNumber(String text) {
        try {
            return new BigDecimal(text).stripTrailingZeros().toString();
        } catch (NumberFormatException | ArithmeticException hugeExponent) {
            return text;
        }
    }
}
