package pibmo.recall.agent.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.Objects;

/**
 * Signals that a document is not JSON, or not what was expected. The message starts with the line and column, if it has
 * them.
 */
public final class JsonException extends Exception {
    private static final String PARSER_JARGON =
            " ?\\([^(]*\\[Source:.*| \\(code \\d+[^)]*\\)|: enable `.*| \\(not recognized as one.*| \\(consider enabling.*";

    JsonException(Position position, String problem) {
        super("line " + position.line() + ", column " + position.column() + ": " + problem);
    }

    /** For a problem that has no one place. */
    public JsonException(String problem) {
        super(problem);
    }

    public static JsonException of(JsonProcessingException error) {
        return of(error, Objects.requireNonNullElse(error.getLocation(), JsonLocation.NA));
    }

    static JsonException of(JsonProcessingException error, JsonLocation location) {
        return new JsonException(
                Position.of(location), error.getOriginalMessage().replaceAll(PARSER_JARGON, ""));
    }
}
