package pibmo.recall.agent.json;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a JSON object's fields in order, and remembers where each was read, for error messages. */
public final class JsonObject {
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    private final Map<String, Position> positions = new HashMap<>();
    private final Position start;

    public JsonObject() {
        this(Position.START);
    }

    JsonObject(Position start) {
        this.start = start;
    }

    /** Takes numbers, booleans, lists, objects and null as such, and anything else as its text. */
    public JsonObject put(String name, @Nullable Object value) {
        fields.put(name, value);
        return this;
    }

    public JsonObject putAll(JsonObject other) {
        fields.putAll(other.fields);
        return this;
    }

    public JsonObject without(String... names) {
        List.of(names).forEach(fields::remove);
        return this;
    }

    public Set<String> names() {
        return fields.keySet();
    }

    public @Nullable Object get(String name) {
        return fields.get(name);
    }

    public boolean has(String name) {
        return get(name) != null;
    }

    public String text(String name) throws JsonException {
        return required(name, String.class, "text in quotes");
    }

    public long number(String name) throws JsonException {
        return required(name, Long.class, "a whole number");
    }

    public boolean flag(String name, boolean ifAbsent) throws JsonException {
        return has(name) ? required(name, Boolean.class, "true or false") : ifAbsent;
    }

    public Instant time(String name) throws JsonException {
        try {
            return Times.parse(text(name));
        } catch (DateTimeException e) {
            throw invalid(name, "must be a time like 2026-12-25T09:30:00Z");
        }
    }

    /** An absent list is empty. */
    public List<String> texts(String name) throws JsonException {
        return list(name, String.class, "a list of texts, like [\"a\", \"b\"]");
    }

    public List<JsonObject> objects(String name) throws JsonException {
        return list(name, JsonObject.class, "a list of objects, like [{...}]");
    }

    public JsonException invalid(String name, String problem) {
        return new JsonException(positions.getOrDefault(name, start), "\"" + name + "\" " + problem);
    }

    void putParsed(String name, @Nullable Object value, Position position) {
        fields.put(name, value);
        positions.put(name, position);
    }

    private <T> T required(String name, Class<T> type, String expectation) throws JsonException {
        Object value = get(name);
        if (value == null) {
            throw invalid(name, "is missing");
        }
        if (!type.isInstance(value)) {
            throw invalid(name, "must be " + expectation);
        }
        return type.cast(value);
    }

    private <T> List<T> list(String name, Class<T> type, String expectation) throws JsonException {
        if (!has(name)) {
            return List.of();
        }
        if (get(name) instanceof List<?> items && items.stream().allMatch(type::isInstance)) {
            return items.stream().map(type::cast).toList();
        }
        throw invalid(name, "must be " + expectation);
    }
}
