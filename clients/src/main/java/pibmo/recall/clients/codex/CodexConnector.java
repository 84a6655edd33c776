package pibmo.recall.clients.codex;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.HookSettings;
import pibmo.recall.clients.api.HookSettings.Hook;
import pibmo.recall.clients.api.Obstacle;
import pibmo.recall.clients.api.ServerSettings;
import pibmo.recall.clients.api.SettingsTexts;

/** Describes Codex's settings. */
final class CodexConnector implements Connector {
    static final String HOOKS = "hooks.json";
    static final String CONFIG = "config.toml";
    static final String SERVERS = "mcp_servers";

    private static final int TIMEOUT_SECONDS = 10;

    /** The most that Codex allows at a conversation's end. */
    private static final int END_TIMEOUT_SECONDS = 3;

    @Override
    public ServerSettings server(Path folder, boolean isUsual) {
        return new ServerSettings(folder.resolve(CONFIG), ServerSettings.Syntax.TOML, SERVERS);
    }

    @Override
    public Optional<HookSettings> hooks(Path folder) {
        List<Hook> hooks = List.of(
                new Hook("SessionStart", TIMEOUT_SECONDS),
                new Hook("SessionEnd", END_TIMEOUT_SECONDS),
                new Hook("PreCompact", TIMEOUT_SECONDS));
        return Optional.of(new HookSettings(
                folder.resolve(HOOKS), hooks, /* takesComments= */ false, /* approvesByCommand= */ true));
    }

    @Override
    public Optional<Path> skills(Path folder) {
        return Optional.of(folder.resolve("skills"));
    }

    @Override
    public List<Obstacle> obstacles(SettingsTexts settings) throws JsonException {
        return CodexApprovals.of(settings).obstacles(settings.hooks());
    }

    @Override
    public Optional<String> lostApprovals(SettingsTexts settings, String earlierHooks) throws JsonException {
        return CodexApprovals.of(settings).movedHooks(earlierHooks, settings.hooks());
    }
}
