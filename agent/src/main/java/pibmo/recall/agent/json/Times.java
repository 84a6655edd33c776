package pibmo.recall.agent.json;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Reads ISO 8601 times. {@link Instant#parse} alone would take almost half of the time that reading a ledger does. */
public final class Times {
    private static final String SHAPE = "0000-00-00T00:00:00.000000000";
    private static final int SECONDS_END = 19;

    private Times() {}

    /** Throws a {@link DateTimeException} for anything else. */
    public static Instant parse(String text) {
        int end = text.length() - 1;
        if (end < SECONDS_END || end > SHAPE.length() || text.charAt(end) != 'Z' || !hasShape(text, end)) {
            return Instant.parse(text);
        }
        int nanos = 0;
        for (int at = SECONDS_END + 1; at < SHAPE.length(); at++) {
            nanos = nanos * 10 + (at < end ? text.charAt(at) - '0' : 0);
        }
        return LocalDateTime.of(
                        number(text, 0, 4),
                        number(text, 5, 7),
                        number(text, 8, 10),
                        number(text, 11, 13),
                        number(text, 14, 16),
                        number(text, 17, SECONDS_END),
                        nanos)
                .toInstant(ZoneOffset.UTC);
    }

    private static boolean hasShape(String text, int end) {
        for (int at = 0; at < end; at++) {
            char found = text.charAt(at);
            if (SHAPE.charAt(at) == '0' ? found < '0' || found > '9' : found != SHAPE.charAt(at)) {
                return false;
            }
        }
        return true;
    }

    private static int number(String text, int start, int end) {
        return Integer.parseInt(text, start, end, 10);
    }
}
