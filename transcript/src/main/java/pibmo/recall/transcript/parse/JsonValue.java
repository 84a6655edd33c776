package pibmo.recall.transcript.parse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds a piece of JSON, and answers every question, with emptiness where it has another shape than expected. */
public record JsonValue(@Nullable Object value) {
    public static final JsonValue NOTHING = new JsonValue(null);

    public JsonValue get(String name) {
        return value instanceof Map<?, ?> fields ? new JsonValue(fields.get(name)) : NOTHING;
    }

    /** The first of these fields that is there. */
    public JsonValue first(String... names) {
        for (String name : names) {
            if (get(name).exists()) {
                return get(name);
            }
        }
        return NOTHING;
    }

    public boolean exists() {
        return value != null;
    }

    public boolean isText() {
        return value instanceof String;
    }

    public boolean isTrue() {
        return Boolean.TRUE.equals(value);
    }

    public String text() {
        return value instanceof String || value instanceof Number ? value.toString() : "";
    }

    public String text(String name) {
        return get(name).text();
    }

    public long number(long otherwise) {
        return value instanceof Number number ? number.longValue() : otherwise;
    }

    /** A value that is no list is a list of itself. */
    public List<JsonValue> items() {
        if (value instanceof List<?> items) {
            List<JsonValue> nodes = new ArrayList<>(items.size());
            items.forEach(item -> nodes.add(new JsonValue(item)));
            return nodes;
        }
        return exists() ? List.of(this) : List.of();
    }

    public Map<String, JsonValue> fields() {
        Map<String, JsonValue> nodes = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> fields) {
            fields.forEach((name, field) -> nodes.put(String.valueOf(name), new JsonValue(field)));
        }
        return nodes;
    }

    /** A tool that takes free text has it as its one argument. */
    @SuppressWarnings("unchecked") // The parser makes no other maps.
    public Map<String, ?> asArguments() {
        return value instanceof Map<?, ?> fields
                ? (Map<String, ?>) fields
                : Map.of(text().contains("*** Begin Patch") ? "patch" : "input", flat());
    }

    /** The text of a string, or of a list of blocks that have one. */
    public String prose() {
        if (isText()) {
            return text();
        }
        return items().stream()
                .map(block -> block.isText() ? block.text() : block.text("text"))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    /** Any shape as lines of text, without JSON's escapes. */
    public String flat() {
        if (value instanceof Map<?, ?>) {
            return fields().entrySet().stream()
                    .filter(field -> field.getValue().exists())
                    .map(field -> field.getKey() + ": " + field.getValue().flat())
                    .collect(Collectors.joining("\n"));
        }
        return value instanceof List<?>
                ? items().stream().map(JsonValue::flat).collect(Collectors.joining("\n"))
                : Objects.toString(value, "");
    }

    /** Some clients put JSON into a string. */
    public JsonValue unpacked() {
        return value instanceof String text && text.startsWith("{")
                ? LenientJson.parse(text).orElse(this)
                : this;
    }
}
