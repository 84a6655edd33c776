package pibmo.recall.clients.claude;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.HookSettings;
import pibmo.recall.clients.api.HookSettings.Hook;
import pibmo.recall.clients.api.LockFolder;
import pibmo.recall.clients.api.Obstacle;
import pibmo.recall.clients.api.RetentionPolicy;
import pibmo.recall.clients.api.RetentionSettings;
import pibmo.recall.clients.api.ServerSettings;
import pibmo.recall.clients.api.SettingsParser;
import pibmo.recall.clients.api.SettingsTexts;
import pibmo.recall.host.Host;

/** Describes Claude Code's settings. */
final class ClaudeConnector implements Connector {
    private static final String SETTINGS = "settings.json";
    private static final String STATE = ".claude.json";
    private static final int TIMEOUT_SECONDS = 10;
    private static final Duration STALE_LOCK = Duration.ofSeconds(10);
    private static final Duration USUAL_RETENTION = Duration.ofDays(30);

    @Override
    public ServerSettings server(Path folder, boolean isUsual) {
        // This file lies inside the folder only when that has been moved.
        return new ServerSettings(
                isUsual ? folder.resolveSibling(STATE) : folder.resolve(STATE),
                ServerSettings.Syntax.JSON,
                "mcpServers");
    }

    @Override
    public Optional<HookSettings> hooks(Path folder) {
        List<Hook> hooks = List.of(
                new Hook("SessionStart", TIMEOUT_SECONDS),
                new Hook("SessionEnd", TIMEOUT_SECONDS),
                new Hook("PreCompact", TIMEOUT_SECONDS));
        return Optional.of(new HookSettings(
                folder.resolve(SETTINGS), hooks, /* takesComments= */ false, /* approvesByCommand= */ false));
    }

    @Override
    public Optional<Path> skills(Path folder) {
        return Optional.of(folder.resolve("skills"));
    }

    @Override
    public Optional<LockFolder> lock(Path file) {
        return file.endsWith(STATE)
                ? Optional.of(new LockFolder(file.resolveSibling(STATE + ".lock"), STALE_LOCK))
                : Optional.empty();
    }

    @Override
    public List<Obstacle> obstacles(SettingsTexts settings) throws JsonException {
        return SettingsParser.json(settings.hooks()).path("disableAllHooks").booleanValue()
                ? List.of(Obstacle.allHooksOff(settings.folder().resolve(SETTINGS)))
                : List.of();
    }

    @Override
    public Optional<RetentionSettings> retention(Path folder, Host host) {
        return Optional.of(new RetentionSettings(folder.resolve(SETTINGS), USUAL_RETENTION, ClaudeConnector::policy));
    }

    private static RetentionPolicy policy(byte[] content) throws JsonException {
        JsonObject settings = Json.parse(content);
        String field = "cleanupPeriodDays";
        return RetentionPolicy.deletesAfter(
                settings.has(field)
                        ? Duration.ofDays(Math.max(0, Math.min(settings.number(field), Integer.MAX_VALUE)))
                        : USUAL_RETENTION);
    }
}
