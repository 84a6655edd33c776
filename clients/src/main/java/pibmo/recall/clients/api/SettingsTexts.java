package pibmo.recall.clients.api;

import java.nio.file.Path;
import java.util.function.Predicate;

/**
 * Holds a client's settings as they are, or as an edit would leave them. A file that is not there has an empty text.
 *
 * @param isUsual whether the client finds the folder without being told by a variable
 * @param hooks the text of the file with the hooks
 * @param server the text of the file with the MCP server
 * @param hookCommand what Recall's hooks run
 * @param isOurHook tells whether a command is Recall's, whichever release or root it is for
 */
public record SettingsTexts(
        Path folder, boolean isUsual, String hooks, String server, String hookCommand, Predicate<String> isOurHook) {}
