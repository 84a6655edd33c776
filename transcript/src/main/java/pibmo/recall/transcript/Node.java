package pibmo.recall.transcript;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A piece of JSON that answers every question, with emptiness where it has another shape than expected. */
record Node(@Nullable Object value) {
    static final Node NOTHING = new Node(null);

    Node get(String name) {
        return value instanceof Map<?, ?> fields ? new Node(fields.get(name)) : NOTHING;
    }

    /** The first of these fields that is there. */
    Node first(String... names) {
        for (String name : names) {
            if (get(name).exists()) {
                return get(name);
            }
        }
        return NOTHING;
    }

    boolean exists() {
        return value != null;
    }

    boolean isText() {
        return value instanceof String;
    }

    boolean isTrue() {
        return Boolean.TRUE.equals(value);
    }

    String text() {
        return value instanceof String || value instanceof Number ? value.toString() : "";
    }

    String text(String name) {
        return get(name).text();
    }

    long number(long otherwise) {
        return value instanceof Number number ? number.longValue() : otherwise;
    }

    /** A value that is no list is a list of itself. */
    List<Node> items() {
        if (value instanceof List<?> items) {
            List<Node> nodes = new ArrayList<>(items.size());
            items.forEach(item -> nodes.add(new Node(item)));
            return nodes;
        }
        return exists() ? List.of(this) : List.of();
    }

    Map<String, Node> fields() {
        Map<String, Node> nodes = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> fields) {
            fields.forEach((name, field) -> nodes.put(String.valueOf(name), new Node(field)));
        }
        return nodes;
    }

    /** A tool that takes free text has it as its one argument. */
    @SuppressWarnings("unchecked") // The parser makes no other maps.
    Map<String, ?> asArguments() {
        return value instanceof Map<?, ?> fields
                ? (Map<String, ?>) fields
                : Map.of(text().contains("*** Begin Patch") ? "patch" : "input", flat());
    }

    /** The text of a string, or of a list of blocks that have one. */
    String prose() {
        if (isText()) {
            return text();
        }
        return items().stream()
                .map(block -> block.isText() ? block.text() : block.text("text"))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    /** Any shape as lines of text, without JSON's escapes. */
    String flat() {
        if (value instanceof Map<?, ?>) {
            return fields().entrySet().stream()
                    .filter(field -> field.getValue().exists())
                    .map(field -> field.getKey() + ": " + field.getValue().flat())
                    .collect(Collectors.joining("\n"));
        }
        return value instanceof List<?>
                ? items().stream().map(Node::flat).collect(Collectors.joining("\n"))
                : Objects.toString(value, "");
    }

    /** Some clients put JSON into a string. */
    Node unpacked() {
        return value instanceof String text && text.startsWith("{")
                ? Parsing.parse(text).orElse(this)
                : this;
    }
}
