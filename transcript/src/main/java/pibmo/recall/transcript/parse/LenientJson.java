package pibmo.recall.transcript.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Parses JSON leniently, and finds the whole records in a damaged line. */
public final class LenientJson {
    private static final int DEEPEST_KEPT = 40;
    private static final int MOST_ITEMS = 100_000;

    private static final int MOST_SALVAGE_TRIES = 32;

    static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(200_000).build())
            .build();

    private LenientJson() {}

    /** Nothing unless the text is exactly one value. */
    public static Optional<JsonValue> parse(String text) {
        try (JsonParser parser = JSON.createParser(text)) {
            return only(parser, (parent, field) -> false);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** The whole records of a line, which may be torn, glued to others, or not all UTF-8. */
    static List<JsonValue> records(byte[] line, int start, int end, BiPredicate<String, String> ignored) {
        try (JsonParser parser = JSON.createParser(line, start, end - start)) {
            Optional<JsonValue> one = only(parser, ignored);
            if (one.isPresent()) {
                return List.of(one.get());
            }
        } catch (IOException damaged) {
            // Salvaged below.
        }
        return salvage(new String(line, start, end - start, UTF_8)
                .replace("\uFEFF", "")
                .strip());
    }

    /** The value that starts at the parser's current token. */
    static JsonValue value(JsonParser parser) throws IOException {
        return new JsonValue(value(parser, 0, "", (parent, field) -> false));
    }

    private static Optional<JsonValue> only(JsonParser parser, BiPredicate<String, String> ignored) throws IOException {
        JsonValue node = parser.nextToken() == JsonToken.START_OBJECT
                ? new JsonValue(value(parser, 0, "", ignored))
                : JsonValue.NOTHING;
        return Optional.of(node).filter(JsonValue::exists).filter(found -> isAtEnd(parser));
    }

    private static boolean isAtEnd(JsonParser parser) {
        try {
            return parser.nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }

    /** Whole records from the front, and then from the back, where they may be glued to torn ones. */
    private static List<JsonValue> salvage(String line) {
        List<JsonValue> records = new ArrayList<>();
        int sound = 0;
        try (JsonParser parser = JSON.createParser(line)) {
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                records.add(value(parser));
                sound = (int) parser.currentLocation().getCharOffset();
            }
        } catch (IOException torn) {
            // What follows is read from the back.
        }
        Deque<JsonValue> last = new ArrayDeque<>();
        int end = line.length();
        for (int misses = 0; end > sound && misses < MOST_SALVAGE_TRIES; ) {
            int start = startOfObject(line, end);
            Optional<JsonValue> found = start < sound ? Optional.empty() : parse(line.substring(start, end));
            found.ifPresent(last::addFirst);
            misses += found.isEmpty() ? 1 : 0;
            // Only a record's end is followed straight by the start of another.
            end = found.isPresent() ? start : line.lastIndexOf("}{", end - 2) + 1;
        }
        records.addAll(last);
        return records;
    }

    /** Where the object that ends just before {@code end} starts, or -1. */
    private static int startOfObject(String line, int end) {
        int depth = 0;
        boolean inString = false;
        for (int at = end > 0 && line.charAt(end - 1) == '}' ? end - 1 : -1; at >= 0; at--) {
            char found = line.charAt(at);
            if (found == '"' && !isEscaped(line, at)) {
                inString = !inString;
            } else if (!inString && found == '}') {
                depth++;
            } else if (!inString && found == '{' && --depth == 0) {
                return at;
            }
        }
        return -1;
    }

    private static boolean isEscaped(String line, int at) {
        int first = at;
        while (first > 0 && line.charAt(first - 1) == '\\') {
            first--;
        }
        return (at - first) % 2 == 1;
    }

    private static @Nullable Object value(
            JsonParser parser, int depth, String name, BiPredicate<String, String> ignored) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == null || depth > DEEPEST_KEPT) {
            parser.skipChildren();
            return null;
        }
        return switch (token) {
            case START_OBJECT -> object(parser, depth, name, ignored);
            case START_ARRAY -> array(parser, depth);
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    private static Map<String, @Nullable Object> object(
            JsonParser parser, int depth, String parent, BiPredicate<String, String> ignored) throws IOException {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            if (depth < 2 && ignored.test(parent, name)) {
                parser.skipChildren();
            } else {
                fields.put(name, value(parser, depth + 1, name, ignored));
            }
        }
        return fields;
    }

    private static List<@Nullable Object> array(JsonParser parser, int depth) throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            @Nullable Object item = value(parser, depth + 1, "", (parent, field) -> false);
            if (items.size() < MOST_ITEMS) {
                items.add(item);
            }
        }
        return items;
    }
}
