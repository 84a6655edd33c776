package pibmo.recall.clients.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.host.Host;

/**
 * Describes a client's settings: where Recall's hooks, MCP server and skill go, what keeps the client from running
 * them, and when it deletes conversations. It reads and writes no file itself.
 *
 * <p>Each {@code folder} is one that the client uses as its own.
 */
public interface Connector {
    /** The name under which the clients know Recall's server and skill. */
    String NAME = "recall";

    /**
     * Says where it lists its MCP servers.
     *
     * @param isUsual whether the client finds the folder without being told by a variable
     */
    ServerSettings server(Path folder, boolean isUsual);

    /** Where its hooks are declared, if it has any. */
    default Optional<HookSettings> hooks(Path folder) {
        return Optional.empty();
    }

    /** How its hooks' events and replies differ from the usual ones, if they do. Its hook command then names it. */
    default Optional<HookDialect> dialect() {
        return Optional.empty();
    }

    /** The file that runs the hook, for a client that declares none in its settings. Takes the hook's program and arguments. */
    default Optional<Plugin> plugin(Path folder, List<String> hook) {
        return Optional.empty();
    }

    /** The folder that holds its skills, if it takes any. */
    default Optional<Path> skills(Path folder) {
        return Optional.empty();
    }

    /** The lock under which it rewrites one of its settings files, if it takes one. */
    default Optional<LockFolder> lock(Path file) {
        return Optional.empty();
    }

    /** Says where it runs nothing of Recall's, however it is set up. */
    default Optional<String> limit() {
        return Optional.empty();
    }

    /** What it wants from the user before it does as these settings say. Recall never approves itself. */
    default List<Obstacle> obstacles(SettingsTexts settings) throws JsonException {
        return List.of();
    }

    /** Warns if the edit from an earlier text of the hooks costs the user's other hooks their approvals. */
    default Optional<String> lostApprovals(SettingsTexts settings, String earlierHooks) throws JsonException {
        return Optional.empty();
    }

    /** Where it is told when to delete the conversations in a folder. Empty if it does not delete by age. */
    default Optional<RetentionSettings> retention(Path folder, Host host) {
        return Optional.empty();
    }
}
