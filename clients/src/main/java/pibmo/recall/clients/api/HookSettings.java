package pibmo.recall.clients.api;

import java.nio.file.Path;
import java.util.List;

/**
 * Says in which JSON file a client declares its hooks, and which of them Recall needs.
 *
 * @param takesComments whether the client still reads the file if it has comments
 * @param approvesByCommand whether the client stops running a hook whose command changes
 */
public record HookSettings(Path file, List<Hook> hooks, boolean takesComments, boolean approvesByCommand) {
    /** Names an event to hook into, with its timeout in the client's own unit. */
    public record Hook(String event, int timeout) {}
}
