package pibmo.recall.clients.vscode;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ReplayParser;

/**
 * Replays the log in which VS Code keeps a chat: a whole document, then changes to it. It gives the records that the older,
 * plain document has, and also the requests that were taken back.
 */
final class VsCodeLog implements ReplayParser.Replay {
    /** The field of a record, after all requests, that names one which was taken back. */
    static final String DROPPED = "dropped";

    private static final String REQUESTS = "requests";
    private static final String ID = "requestId";
    private static final int WHOLE = 0;
    private static final int SET = 1;
    private static final int PUSH = 2;
    private static final int DELETE = 3;

    /** Every request that the document has had. Changes are made in place, so each is in its last state. */
    private final Map<String, JsonValue> requests = new LinkedHashMap<>();

    private JsonValue document = JsonValue.NOTHING;

    @Override
    public void apply(JsonValue line) {
        List<JsonValue> path = line.get("k").items();
        long kind = line.get("kind").number(-1);
        if (kind == WHOLE) {
            document = line.get("v");
        } else if (!path.isEmpty()) {
            JsonValue parent = document;
            for (JsonValue step : path.subList(0, path.size() - 1)) {
                parent = child(parent, step);
            }
            change(kind, parent, path.get(path.size() - 1), line);
        }
        if (path.size() <= 2) {
            document.get(REQUESTS).items().forEach(request -> requests.put(request.text(ID), request));
        }
    }

    @Override
    public List<JsonValue> records() {
        if (!document.exists()) {
            return List.of();
        }
        Set<String> dropped = new HashSet<>(requests.keySet());
        document.get(REQUESTS).items().forEach(request -> dropped.remove(request.text(ID)));
        List<JsonValue> records = new ArrayList<>(requests.values());
        records.add(new JsonValue(Map.of("customTitle", document.text("customTitle"))));
        dropped.stream().sorted().forEach(id -> records.add(new JsonValue(Map.of(DROPPED, id))));
        return records;
    }

    private static void change(long kind, JsonValue parent, JsonValue step, JsonValue line) {
        if (kind == SET || kind == DELETE) {
            put(parent, step, line.get("v").value());
        } else if (kind == PUSH) {
            List<JsonValue> before = child(parent, step).items();
            List<@Nullable Object> after = new ArrayList<>();
            before.stream()
                    .limit(Math.max(0, line.get("i").number(before.size())))
                    .forEach(item -> after.add(item.value()));
            line.get("v").items().forEach(item -> after.add(item.value()));
            put(parent, step, after);
        }
    }

    private static JsonValue child(JsonValue parent, JsonValue step) {
        return parent.value() instanceof List<?> items && has(items, step)
                ? new JsonValue(items.get((int) step.number(0)))
                : parent.get(step.text());
    }

    /** A path that leads nowhere changes nothing. */
    @SuppressWarnings("unchecked") // The parser makes no other lists or maps.
    private static void put(JsonValue parent, JsonValue step, @Nullable Object value) {
        if (parent.value() instanceof Map<?, ?> fields) {
            ((Map<String, @Nullable Object>) fields).put(step.text(), value);
        } else if (parent.value() instanceof List<?> items && has(items, step)) {
            ((List<@Nullable Object>) items).set((int) step.number(0), value);
        }
    }

    private static boolean has(List<?> items, JsonValue index) {
        return index.number(-1) >= 0 && index.number(-1) < items.size();
    }
}
