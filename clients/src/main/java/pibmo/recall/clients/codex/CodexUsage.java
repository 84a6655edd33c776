package pibmo.recall.clients.codex;

import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.Notes;
import pibmo.recall.transcript.parse.ParseState;

/** Reads the tokens of each request. Newer versions write a record for each, and older ones only running counts. */
final class CodexUsage {
    private static final String MODEL = "model";

    /** The oldest thread that this one is known to be forked from, or else itself. */
    private static final String FAMILY = "family";

    private static final String TOTAL = "total";

    /** Set once a request has had a record. The counts after it repeat the records, and miss compactions. */
    private static final String HAS_RECORDS = "has records";

    private CodexUsage() {}

    static void read(JsonValue row, JsonValue payload, ParseState state) {
        Notes notes = state.notes();
        switch (row.text("type").equals("event_msg") ? payload.text("type") : row.text("type")) {
            case "session_meta" -> {
                if (!notes.has(FAMILY) || notes.get(FAMILY).equals(payload.text("id"))) {
                    notes.put(FAMILY, ParseState.latest(payload.text("forked_from_id"), payload.text("id")));
                }
            }
            case "turn_context" -> notes.put(MODEL, ParseState.latest(payload.text("model"), notes.get(MODEL)));
            case "token_usage_record" -> {
                notes.put(HAS_RECORDS, true);
                String request = ParseState.latest(payload.text("response_id"), state.session() + " " + state.time());
                used(request, ParseState.latest(payload.text("model"), notes.get(MODEL)), payload.get("usage"), state);
            }
            case "token_count" -> counted(payload.get("info"), state);
            default -> {}
        }
    }

    /** A fork replays its origin's counts under new times, so only the numbers can tell a request again. */
    private static void counted(JsonValue info, ParseState state) {
        Notes notes = state.notes();
        JsonValue last = info.get("last_token_usage");
        String total = numbersOf(info.get("total_token_usage"));
        if (last.exists() && !notes.has(HAS_RECORDS) && !total.equals(notes.get(TOTAL))) {
            notes.put(TOTAL, total);
            used(notes.get(FAMILY) + " " + total + " " + numbersOf(last), notes.get(MODEL), last, state);
        }
    }

    private static void used(String request, String model, JsonValue usage, ParseState state) {
        long cached = usage.get("cached_input_tokens").number(0);
        long written = usage.get("cache_write_input_tokens").number(0);
        state.used(new Usage(
                request,
                model,
                Math.max(0, usage.get("input_tokens").number(0) - cached - written),
                usage.get("output_tokens").number(0),
                cached,
                written));
    }

    private static String numbersOf(JsonValue usage) {
        return usage.get("input_tokens").number(0) + "/"
                + usage.get("cached_input_tokens").number(0) + "/"
                + usage.get("output_tokens").number(0);
    }
}
