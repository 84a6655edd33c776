package pibmo.recall.compatibility;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The fields of a JSON document and their types, with the items of each array taken together. */
final class JsonShape {
    /** Fields that hold one of a few fixed words, which a script compares. */
    private static final Set<String> KEYWORD_FIELDS =
            Set.of("how", "id", "outcome", "problem", "root_source", "schema_version");

    private JsonShape() {}

    /** Lists what a script that reads the released document would miss in the current one. */
    static List<String> breaks(JsonNode released, JsonNode current) {
        List<String> breaks = new ArrayList<>();
        compare("", List.of(released), List.of(current), breaks);
        return breaks;
    }

    private static void compare(String path, List<JsonNode> released, List<JsonNode> current, List<String> breaks) {
        Set<JsonNodeType> before = types(released);
        Set<JsonNodeType> now = types(current);
        if (before.isEmpty()) {
            return;
        }
        if (!before.equals(now)) {
            breaks.add(path + " was " + before + ", and is " + (now.isEmpty() ? "null or empty" : now));
            return;
        }
        compareFields(path, only(released, JsonNode::isObject), only(current, JsonNode::isObject), breaks);
        List<JsonNode> releasedItems = items(released);
        List<JsonNode> currentItems = items(current);
        // A list of plain texts, such as warnings, may become empty without changing its shape.
        if (!currentItems.isEmpty() || releasedItems.stream().anyMatch(JsonNode::isContainerNode)) {
            compare(path + "[]", releasedItems, currentItems, breaks);
        }
    }

    private static void compareFields(
            String path, List<JsonNode> released, List<JsonNode> current, List<String> breaks) {
        Set<String> names = new TreeSet<>();
        released.forEach(object -> object.fieldNames().forEachRemaining(names::add));
        for (String name : names) {
            String field = path + "." + name;
            List<JsonNode> before = values(released, name);
            List<JsonNode> now = values(current, name);
            if (now.isEmpty() || before.size() == released.size() && now.size() < current.size()) {
                breaks.add(field + " is missing");
                continue;
            }
            compare(field, before, now, breaks);
            if (KEYWORD_FIELDS.contains(name)) {
                only(before, word -> word.isTextual() && !now.contains(word)).stream()
                        .distinct()
                        .forEach(word -> breaks.add(field + " is no longer " + word));
            }
        }
    }

    private static Set<JsonNodeType> types(List<JsonNode> values) {
        return values.stream()
                .filter(value -> !value.isNull())
                .map(JsonNode::getNodeType)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static List<JsonNode> only(List<JsonNode> values, Predicate<JsonNode> wanted) {
        return values.stream().filter(wanted).toList();
    }

    private static List<JsonNode> items(List<JsonNode> values) {
        return values.stream()
                .filter(JsonNode::isArray)
                .flatMap(JsonNode::valueStream)
                .toList();
    }

    private static List<JsonNode> values(List<JsonNode> objects, String name) {
        return objects.stream()
                .filter(object -> object.has(name))
                .map(object -> object.get(name))
                .toList();
    }
}
