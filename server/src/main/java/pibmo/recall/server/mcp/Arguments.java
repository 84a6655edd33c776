package pibmo.recall.server.mcp;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import pibmo.recall.host.Failure;

/** Reads a call's arguments, which the SDK has checked against the tool's schema. */
record Arguments(Map<String, Object> given) {
    private static final int USUAL_BUDGET = 8000;

    String text(String name) {
        return Objects.toString(given.get(name), "");
    }

    List<String> texts(String name) {
        return given.get(name) instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of();
    }

    boolean flag(String name) {
        return Boolean.TRUE.equals(given.get(name));
    }

    Optional<Integer> number(String name) {
        return given.get(name) instanceof Number number ? Optional.of(number.intValue()) : Optional.empty();
    }

    int budget() {
        return number("max_chars").orElse(USUAL_BUDGET);
    }

    /** For a list: how many items earlier replies have had. */
    int skipped() {
        if (!text("cursor").matches("\\d{0,4}")) {
            throw badCursor();
        }
        return text("cursor").isEmpty() ? 0 : Integer.parseInt(text("cursor"));
    }

    static Failure badCursor() {
        return new Failure(
                Failure.Kind.USAGE,
                "the cursor is not one that this tool gave. Pass next_cursor as it came, with the same other arguments.");
    }
}
