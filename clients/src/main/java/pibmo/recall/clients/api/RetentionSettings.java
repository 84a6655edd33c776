package pibmo.recall.clients.api;

import java.nio.file.Path;
import java.time.Duration;
import pibmo.recall.agent.json.JsonException;

/**
 * Says which file tells a client when to delete conversations, and how to read that.
 *
 * @param usual the age at which it deletes unless it is told otherwise
 */
public record RetentionSettings(Path file, Duration usual, PolicyReader reader) {
    /** Reads the policy from the file's content, which is an empty JSON object if there is no file. */
    @FunctionalInterface
    public interface PolicyReader {
        RetentionPolicy read(byte[] content) throws JsonException;
    }
}
