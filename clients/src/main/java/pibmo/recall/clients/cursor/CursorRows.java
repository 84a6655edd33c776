package pibmo.recall.clients.cursor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.ReplayParser;

/**
 * Puts the rows of an extract of Cursor's database in order, each in its last state. The conversation's own row lists its
 * messages, which Cursor calls bubbles. Those that an edit took off that list stay in the database.
 */
final class CursorRows implements ReplayParser.Replay {
    /** Marks a record, after all bubbles, that names one which is no longer listed. */
    static final String DROPPED = "dropped";

    /** The rest of a bubble is its context, and most of its size. */
    private static final Set<String> READ_FIELDS =
            Set.of("type", "text", "thinking", "createdAt", "toolFormerData", "tokenCount", "modelInfo");

    private final Map<String, Map<String, @Nullable Object>> bubbles = new LinkedHashMap<>();
    private JsonValue header = JsonValue.NOTHING;
    private JsonValue conversation = JsonValue.NOTHING;

    @Override
    public void apply(JsonValue line) {
        JsonValue stored = line.get("row").get("value");
        JsonValue value = (stored.isText() ? stored : stored.get("blob")).unpacked();
        String key = line.text("key");
        if (!value.exists()) {
            return;
        }
        if (key.startsWith("bubbleId:")) {
            keep(key.substring(key.lastIndexOf(':') + 1), value);
        } else if (key.startsWith("composerData:")) {
            conversation = value;
            // Old conversations have their bubbles in this row.
            value.get("conversation").items().forEach(bubble -> keep(bubble.text("bubbleId"), bubble));
        } else {
            header = value;
        }
    }

    @Override
    public List<JsonValue> records() {
        List<JsonValue> records = new ArrayList<>(
                Stream.of(header, conversation).filter(JsonValue::exists).toList());
        List<JsonValue> listed = Stream.of("conversation", "fullConversationHeadersOnly")
                .flatMap(list -> conversation.get(list).items().stream())
                .map(entry -> new JsonValue(bubbles.remove(entry.text("bubbleId"))))
                .filter(JsonValue::exists)
                .toList();
        Deque<JsonValue> unlisted = bubbles.values().stream()
                .map(JsonValue::new)
                .sorted(Comparator.comparing(CursorRows::timeOf))
                .collect(Collectors.toCollection(ArrayDeque::new));
        for (JsonValue bubble : listed) {
            while (!unlisted.isEmpty()
                    && isPrompt(bubble)
                    && timeOf(unlisted.getFirst()).compareTo(timeOf(bubble)) < 0) {
                records.add(unlisted.removeFirst());
            }
            records.add(bubble);
        }
        records.addAll(unlisted);
        if (!listed.isEmpty()) {
            bubbles.keySet().forEach(id -> records.add(new JsonValue(Map.of("bubbleId", id, DROPPED, true))));
        }
        return records;
    }

    static boolean isPrompt(JsonValue bubble) {
        return bubble.get("type").number(0) == 1;
    }

    private void keep(String id, JsonValue bubble) {
        Map<String, @Nullable Object> fields = new HashMap<>();
        READ_FIELDS.forEach(name -> fields.put(name, bubble.get(name).value()));
        fields.put("bubbleId", id);
        bubbles.put(id, fields);
    }

    /** A text that sorts by time. An old bubble has none, and comes last. */
    private static String timeOf(JsonValue bubble) {
        return ParseState.latest(bubble.text("createdAt"), "~");
    }
}
