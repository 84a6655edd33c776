package pibmo.recall.agent.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.NameBytes;

/** Reads and writes documents whose top level is an object. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** A list whose items are made only as they are written. */
    public record Streamed(Iterable<JsonObject> items) {}

    private Json() {}

    /** Accepts a byte order mark, CRLF and UTF-16, as editors save them. */
    public static JsonObject parse(byte[] bytes) throws JsonException {
        return parse(bytes, FACTORY);
    }

    /** For another program's settings, which may have comments and trailing commas. */
    public static JsonObject parseLeniently(byte[] bytes) throws JsonException {
        return parse(
                bytes,
                JsonFactory.builder()
                        .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                        .build());
    }

    private static JsonObject parse(byte[] bytes, JsonFactory factory) throws JsonException {
        try (JsonParser parser = factory.createParser(bytes)) {
            try {
                return document(parser);
            } catch (JsonProcessingException e) {
                JsonLocation location = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
                throw JsonException.of(e, location);
            }
        } catch (IOException e) {
            throw new JsonException(Position.START, "it is not text: " + e.getMessage());
        }
    }

    /** One line, with its newline. */
    public static byte[] line(JsonObject object) {
        return write(object, false).getBytes(UTF_8);
    }

    /** One line without its newline. */
    public static String compact(JsonObject object) {
        return new String(line(object), UTF_8).strip();
    }

    /** One line without its newline, in which all that is not ASCII is escaped. */
    public static String ascii(JsonObject object) {
        StringBuilder text = new StringBuilder();
        write(object, false)
                .strip()
                .chars()
                .forEach(c -> text.append(
                        c < 0x80
                                ? String.valueOf((char) c)
                                : "\\u" + HexFormat.of().toHexDigits((char) c)));
        return text.toString();
    }

    /** Laid out for people, with a final newline. */
    public static String pretty(JsonObject object) {
        return write(object, true);
    }

    /** The same, as it is made, so that a {@link Streamed} list is never in memory. */
    public static void pretty(JsonObject object, Writer out) {
        write(object, true, out);
    }

    private static JsonObject document(JsonParser parser) throws IOException, JsonException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw new JsonException(
                    Position.of(parser.currentTokenLocation()), "expected an object that starts with {");
        }
        JsonObject document = object(parser);
        if (parser.nextToken() != null) {
            throw new JsonException(Position.of(parser.currentTokenLocation()), "there is text after the closing }");
        }
        return document;
    }

    private static JsonObject object(JsonParser parser) throws IOException {
        JsonObject object = new JsonObject(Position.of(parser.currentTokenLocation()));
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            Position position = Position.of(parser.currentTokenLocation());
            parser.nextToken();
            object.putParsed(name, value(parser), position);
        }
        return object;
    }

    private static @Nullable Object value(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> array(parser);
            case VALUE_NUMBER_INT -> parser.getLongValue();
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getText();
        };
    }

    private static List<@Nullable Object> array(JsonParser parser) throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(parser));
        }
        return items;
    }

    private static String write(JsonObject object, boolean pretty) {
        StringWriter text = new StringWriter();
        write(object, pretty, text);
        return text.toString();
    }

    private static void write(JsonObject object, boolean pretty, Writer text) {
        try (JsonGenerator generator = FACTORY.createGenerator(text).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)) {
            generator.setCharacterEscapes(TerminalSafeEscapes.INSTANCE);
            if (pretty) {
                Separators separators = Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withArrayEmptySeparator("");
                generator.setPrettyPrinter(
                        new DefaultPrettyPrinter(separators).withArrayIndenter(new DefaultIndenter("  ", "\n")));
            }
            writeValue(generator, object);
            generator.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeValue(JsonGenerator generator, @Nullable Object value) throws IOException {
        if (value instanceof JsonObject object) {
            generator.writeStartObject();
            for (String name : object.names()) {
                generator.writeFieldName(name);
                writeValue(generator, object.get(name));
            }
            generator.writeEndObject();
        } else if (value instanceof List<?> || value instanceof Streamed) {
            generator.writeStartArray();
            for (Object item : value instanceof Streamed streamed ? streamed.items : (List<?>) value) {
                writeValue(generator, item);
            }
            generator.writeEndArray();
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            generator.writeObject(value);
        } else {
            // Stray bytes become U+FFFD: a lone surrogate breaks many readers of JSON.
            generator.writeString(new String(NameBytes.encode(value.toString()), UTF_8));
        }
    }

    /** Also escapes the controls that JSON allows raw, but that act on a terminal or split a line. */
    private static final class TerminalSafeEscapes extends CharacterEscapes {
        static final TerminalSafeEscapes INSTANCE = new TerminalSafeEscapes();

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes[0x7F] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return Controls.isControl(character)
                    ? new SerializedString("\\u" + HexFormat.of().toHexDigits((char) character))
                    : null;
        }
    }

    /** A text in quotes, on one line. */
    public static String quoted(String text) {
        String object = compact(new JsonObject().put("", text));
        return object.substring(object.indexOf(':') + 1, object.length() - 1);
    }
}
