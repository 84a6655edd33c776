package pibmo.recall.history.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;

/** Holds one turn as recap takes it. */
record Item(Turn turn, long offset, int ordinal, long time) {
    private static final int LONGEST_INPUT = 2048;
    private static final int LONGEST_OUTPUT = 4096;

    static boolean isFor(Turn turn) {
        return turn.role().isSearched()
                && !turn.marks().contains(Mark.QUEUED)
                && !turn.text().isBlank();
    }

    static String digest(String... fields) {
        return RunningHash.of(String.join("\0", fields).getBytes(UTF_8)).sha256();
    }

    JsonObject toJson(String source, String session, String key, long sequence) {
        boolean isCall = turn.role() == Role.TOOL_CALL && !turn.tool().isEmpty();
        // A subagent's prompt, which search counts as its parent's call, starts an episode for recap.
        String role = isCall
                ? "tool_input"
                : turn.role() == Role.TOOL_CALL ? "user" : turn.role().id();
        int most = isCall ? LONGEST_INPUT : turn.role() == Role.TOOL_OUTPUT ? LONGEST_OUTPUT : Integer.MAX_VALUE;
        String event = key + "-" + HexFormat.of().toHexDigits(offset);
        String tool = Redactor.hasToken(turn.tool()) ? "tool" : Redactor.redact(turn.tool(), 200);
        // recap also looks for a token in an item's texts joined together, where a digest could complete one.
        String text = Redactor.redact(isCall ? arguments() : turn.text(), most);
        text = Redactor.hasToken(text + digest(text)) ? text + "\n" : text;
        String hash = digest(text);
        JsonObject json = new JsonObject()
                .put("sequence", sequence)
                .put("evidence_id", "rse_" + digest(source, session, event, Integer.toString(ordinal), hash))
                .put("event_native_id", event)
                .put("item_ordinal", ordinal)
                .put("occurred_at", time == 0 ? null : BigDecimal.valueOf(time, 3))
                .put("role", role)
                .put("surface", role)
                .put("text", text)
                .put("text_sha256", hash)
                .put("receipt", null)
                .put("projector_version", 1);
        if (isCall) {
            json.put("entities", List.of(new JsonObject().put("kind", "tool").put("value", tool)));
        }
        return turn.text().length() >= most ? json.put("possibly_truncated", true) : json;
    }

    /** Values are masked and cut one by one, so that the whole stays JSON and recap can read the commands and paths. */
    private String arguments() {
        String text = "";
        for (int most = LONGEST_INPUT;
                most > 16 && (text.isEmpty() || text.length() > LONGEST_INPUT);
                most = most * 2 / 3) {
            text = Json.compact((JsonObject) requireNonNull(redacted(turn.arguments(), most)));
        }
        return text;
    }

    private static @Nullable Object redacted(@Nullable Object value, int most) {
        if (value instanceof Map<?, ?> fields) {
            JsonObject object = new JsonObject();
            fields.forEach((name, field) -> {
                Object masked = redacted(field, most);
                // JSON's escapes join lines, which can make a match that the text itself lacks.
                String alone = Json.compact(new JsonObject().put(name.toString(), masked));
                object.put(
                        name.toString(),
                        Redactor.redact(alone, Integer.MAX_VALUE).equals(alone) ? masked : "[masked]");
            });
            return object;
        }
        if (value instanceof List<?> items) {
            return items.stream().limit(most).map(item -> redacted(item, most)).toList();
        }
        return value instanceof String text ? Redactor.redact(text, most) : value;
    }
}
