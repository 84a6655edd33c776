package pibmo.recall.installer.connect;

import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.clients.api.HookSettings;
import pibmo.recall.clients.api.Obstacle;
import pibmo.recall.clients.api.SettingsTexts;
import pibmo.recall.host.Host;

/**
 * Asks a client's connector what the client wants from the user before it does as its settings say.
 *
 * @param hooks the text of the file with the hooks, which is empty for a client that has none
 * @param server the text of the file with the MCP server
 */
record Approvals(Connection connection, Host host, String hooks, String server) {
    List<Obstacle> obstacles() {
        Optional<HookSettings> settings = connection.hooks();
        String unreadable = connection.client().id() + " cannot read "
                + connection.hooksFile().orElseGet(() -> connection.serverFile(host));
        try {
            if (settings.isPresent()
                    && !JsonText.of(hooks).isStrict(settings.get().takesComments())) {
                return List.of(Obstacle.toHooks(
                        unreadable + ", which has a " + (settings.get().takesComments() ? "" : "comment or a ")
                                + "trailing comma, so no hook runs. Take that out."));
            }
            return connection.connector().obstacles(texts());
        } catch (JsonException e) {
            return List.of(Obstacle.toHooks(unreadable + ": " + e.getMessage() + ". Correct it there."));
        }
    }

    /** Warns if the edit from an earlier text of the hooks costs the user's other hooks their approvals. */
    Optional<String> lostSince(String earlierHooks) {
        try {
            return connection.connector().lostApprovals(texts(), earlierHooks);
        } catch (JsonException e) {
            // The client cannot read these files either, so it ran no hook before.
            return Optional.empty();
        }
    }

    private SettingsTexts texts() {
        return new SettingsTexts(
                connection.folder(),
                connection.isInUsualFolder(host),
                hooks,
                server,
                connection.hookCommand(),
                HooksEdit::isOurs);
    }
}
