package pibmo.recall.clients.api;

import java.nio.file.Path;

/**
 * Says where a client lists its MCP servers.
 *
 * @param key the top-level object or table that holds them by name
 */
public record ServerSettings(Path file, Syntax syntax, String key) {
    /** The language of the file. */
    public enum Syntax {
        JSON,
        TOML
    }
}
