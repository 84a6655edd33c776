package pibmo.recall.compatibility;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Compares the JSON schemas of an MCP tool's arguments. */
final class InputSchema {
    private InputSchema() {}

    /** Lists why the current schema could refuse arguments that the released one took. */
    static List<String> breaks(JsonNode released, JsonNode current) {
        List<String> breaks = new ArrayList<>();
        missing(current.path("required"), released.path("required"))
                .forEach(name -> breaks.add(name + " is now required"));
        released.path("properties").forEachEntry((name, before) -> {
            JsonNode now = current.path("properties").path(name);
            if (now.isMissingNode()) {
                breaks.add(name + " is missing");
            } else if (!before.path("type").equals(now.path("type")) || isNarrower(before, now)) {
                breaks.add(name + " was " + before + ", and is " + now);
            }
        });
        return breaks;
    }

    private static boolean isNarrower(JsonNode before, JsonNode now) {
        return Stream.of("maximum", "maxLength")
                        .anyMatch(bound -> now.path(bound).asLong(Long.MAX_VALUE)
                                < before.path(bound).asLong(Long.MAX_VALUE))
                || Stream.of("minimum", "minLength")
                        .anyMatch(bound -> now.path(bound).asLong(Long.MIN_VALUE)
                                > before.path(bound).asLong(Long.MIN_VALUE))
                || now.has("enum")
                        && (!before.has("enum")
                                || !missing(before.get("enum"), now.get("enum")).isEmpty());
    }

    private static List<JsonNode> missing(JsonNode wanted, JsonNode among) {
        return wanted.valueStream()
                .filter(item -> among.valueStream().noneMatch(item::equals))
                .toList();
    }
}
