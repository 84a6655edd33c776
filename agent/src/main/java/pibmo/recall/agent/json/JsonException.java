package pibmo.recall.agent.json;

/** A document is not JSON, or not what was expected. The message starts with the line and column. */
public final class JsonException extends Exception {
    JsonException(Position position, String problem) {
        super("line " + position.line() + ", column " + position.column() + ": " + problem);
    }
}
