package pibmo.recall.clients.qwen;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.HookSettings;
import pibmo.recall.clients.api.Obstacle;
import pibmo.recall.clients.api.ServerSettings;
import pibmo.recall.clients.api.SettingsParser;
import pibmo.recall.clients.api.SettingsTexts;

/** Describes Qwen Code's settings. */
final class QwenConnector implements Connector {
    private static final String SETTINGS = "settings.json";
    private static final int TIMEOUT_SECONDS = 10;

    @Override
    public ServerSettings server(Path folder, boolean isUsual) {
        return new ServerSettings(folder.resolve(SETTINGS), ServerSettings.Syntax.JSON, "mcpServers");
    }

    /** A headless run has no SessionEnd, so the end of each reply stands in for it. */
    @Override
    public Optional<HookSettings> hooks(Path folder) {
        List<HookSettings.Hook> hooks = Stream.of("SessionStart", "Stop", "SessionEnd", "PreCompact")
                .map(event -> new HookSettings.Hook(event, TIMEOUT_SECONDS))
                .toList();
        return Optional.of(new HookSettings(
                folder.resolve(SETTINGS), hooks, /* takesComments= */ true, /* approvesByCommand= */ false));
    }

    @Override
    public Optional<Path> skills(Path folder) {
        return Optional.of(folder.resolve("skills"));
    }

    @Override
    public List<Obstacle> obstacles(SettingsTexts settings) throws JsonException {
        return SettingsParser.json(settings.hooks()).path("disableAllHooks").booleanValue()
                ? List.of(Obstacle.allHooksOff(settings.folder().resolve(SETTINGS)))
                : List.of();
    }
}
