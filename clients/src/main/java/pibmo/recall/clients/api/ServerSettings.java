package pibmo.recall.clients.api;

import java.nio.file.Path;
import java.util.Map;

/**
 * Says where a client lists its MCP servers.
 *
 * @param key the top-level object or table that holds them by name
 * @param commandAsList whether the program and its arguments are one list, rather than {@code command} and {@code args}
 * @param fields what else an entry in a JSON file must have
 */
public record ServerSettings(Path file, Syntax syntax, String key, boolean commandAsList, Map<String, Object> fields) {
    /** With the usual entry. */
    public ServerSettings(Path file, Syntax syntax, String key) {
        this(file, syntax, key, false, Map.of());
    }

    /** The language of the file. */
    public enum Syntax {
        JSON,
        TOML
    }
}
