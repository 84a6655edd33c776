package pibmo.recall.server.mcp;

import java.util.List;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.transcript.Recalled;
import pibmo.recall.transcript.Text;

/**
 * Builds a tool's answer: one JSON object within a budget of characters. In JSON's quotes, no recalled text can pass
 * for ours.
 */
final class Reply {
    static final String NOTICE = Recalled.NOTICE;

    private Reply() {}

    static JsonObject begin() {
        return new JsonObject().put("notice", NOTICE);
    }

    /** A {@link #page} of a list that is known whole, with its length. */
    static String list(JsonObject reply, String name, List<JsonObject> items, Arguments arguments) {
        return page(
                reply.put("total", items.size()),
                name,
                items,
                arguments,
                arguments.number("limit").orElse(10));
    }

    /** As many of the items as the limit and the budget allow, and a cursor if there are more. */
    static String page(JsonObject reply, String name, List<JsonObject> items, Arguments arguments, int limit) {
        int from = Math.min(arguments.skipped(), items.size());
        int to = Math.min(items.size(), from + limit);
        do {
            reply.put(name, items.subList(from, to))
                    .put("next_cursor", to < items.size() ? Integer.toString(to) : null);
        } while (Json.compact(reply).length() > arguments.budget() && --to > from);
        return fitted(reply, arguments.budget());
    }

    /** As much of a text as the budget allows, and a cursor if there is more. */
    static String text(JsonObject reply, String name, String text, Arguments arguments) {
        if (!arguments.text("cursor").matches("\\d{0,9}")) {
            throw Arguments.badCursor();
        }
        int from = Math.min(text.length(), Integer.parseInt("0" + arguments.text("cursor")));
        int most = arguments.budget();
        do {
            String piece = Text.head(text.substring(from), most);
            int end = from + piece.length();
            reply.put(name, piece).put("next_cursor", end < text.length() ? Integer.toString(end) : null);
            most = most * 9 / 10;
        } while (Json.compact(reply).length() > arguments.budget() && most > 20);
        return Json.compact(reply);
    }

    /** Shortens the longest texts and lists until the reply fits, and says so. */
    static String fitted(JsonObject reply, int budget) {
        String text = Json.compact(reply);
        for (int most = budget; text.length() > budget && most > 20; most = most * 3 / 4) {
            text = Json.compact(shortened(reply, most).put("shortened", "to fit max_chars; raise that for the rest"));
        }
        return text;
    }

    private static JsonObject shortened(JsonObject object, int most) {
        JsonObject shorter = new JsonObject();
        for (String name : object.names()) {
            Object value = object.get(name);
            boolean isHandle = name.matches("notice|ref|.*cursor");
            shorter.put(name, value == null || isHandle ? value : shortened(value, most));
        }
        return shorter;
    }

    private static Object shortened(Object value, int most) {
        if (value instanceof JsonObject object) {
            return shortened(object, most);
        }
        if (value instanceof List<?> items) {
            return items.stream()
                    .limit(Math.max(1, most / 20))
                    .map(item -> shortened(item, most))
                    .toList();
        }
        return value instanceof String text && text.length() > most ? Text.head(text, most) + "…" : value;
    }
}
