package pibmo.recall.clients.gemini;

import static java.util.Objects.requireNonNull;
import static pibmo.recall.clients.api.Connector.NAME;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.HookSettings;
import pibmo.recall.clients.api.HookSettings.Hook;
import pibmo.recall.clients.api.Obstacle;
import pibmo.recall.clients.api.RetentionPolicy;
import pibmo.recall.clients.api.RetentionSettings;
import pibmo.recall.clients.api.ServerSettings;
import pibmo.recall.clients.api.SettingsParser;
import pibmo.recall.clients.api.SettingsTexts;
import pibmo.recall.host.Host;

/** Describes Gemini CLI's settings. */
record GeminiConnector(Client client) implements Connector {
    private static final String SETTINGS = "settings.json";
    private static final String ENABLEMENT = "mcp-server-enablement.json";
    private static final int TIMEOUT_MILLISECONDS = 10_000;
    private static final Duration USUAL_RETENTION = Duration.ofDays(30);
    private static final Pattern AGE = Pattern.compile("(\\d{1,6})([hdwm])");
    private static final Map<String, Duration> UNITS = Map.of(
            "h", Duration.ofHours(1), "d", Duration.ofDays(1), "w", Duration.ofDays(7), "m", Duration.ofDays(30));

    @Override
    public ServerSettings server(Path folder, boolean isUsual) {
        return new ServerSettings(folder.resolve(SETTINGS), ServerSettings.Syntax.JSON, "mcpServers");
    }

    @Override
    public Optional<HookSettings> hooks(Path folder) {
        // Its event before compression fires on every request, and compressing drops nothing from its file.
        List<Hook> hooks =
                List.of(new Hook("SessionStart", TIMEOUT_MILLISECONDS), new Hook("SessionEnd", TIMEOUT_MILLISECONDS));
        return Optional.of(new HookSettings(
                folder.resolve(SETTINGS), hooks, /* takesComments= */ true, /* approvesByCommand= */ false));
    }

    @Override
    public Optional<Path> skills(Path folder) {
        return Optional.of(folder.resolve("skills"));
    }

    @Override
    public Optional<String> limit() {
        return Optional.of("Gemini runs hooks and MCP servers only in folders that you have told it to trust.");
    }

    @Override
    public List<Obstacle> obstacles(SettingsTexts settings) throws JsonException {
        Path file = settings.folder().resolve(SETTINGS);
        JsonNode switches = SettingsParser.json(settings.hooks()).path("hooksConfig");
        List<Obstacle> obstacles = new ArrayList<>();
        if (switches.path("enabled").equals(BooleanNode.FALSE)) {
            obstacles.add(Obstacle.allHooksOff(file));
        }
        if (switches.path("disabled")
                .valueStream()
                .anyMatch(name -> settings.hookCommand().equals(name.textValue()))) {
            obstacles.add(
                    Obstacle.toHooks(file + " lists Recall's hook under hooksConfig.disabled. Take it off that list."));
        }
        obstacles.addAll(
                serverObstacles(file, SettingsParser.json(settings.server()).path("mcp")));
        if (isServerDisabled(settings.folder().resolve(ENABLEMENT))) {
            obstacles.add(Obstacle.toServer(
                    "Recall's MCP server is disabled in Gemini. Run \"gemini mcp enable " + NAME + "\"."));
        }
        return obstacles;
    }

    /** Gemini starts a server that is not excluded, and that is allowed if any server is. */
    private static List<Obstacle> serverObstacles(Path file, JsonNode lists) {
        List<Obstacle> obstacles = new ArrayList<>();
        if (namesRecall(lists.path("excluded"))) {
            obstacles.add(
                    Obstacle.toServer(file + " lists Recall's MCP server under mcp.excluded. Take it off that list."));
        }
        if (!lists.path("allowed").isEmpty() && !namesRecall(lists.path("allowed"))) {
            obstacles.add(Obstacle.toServer(
                    file + " allows only the MCP servers under mcp.allowed. Add \"" + NAME + "\" to that list."));
        }
        return obstacles;
    }

    private static boolean namesRecall(JsonNode list) {
        return list.valueStream().anyMatch(name -> NAME.equals(name.textValue()));
    }

    /** Reads what {@code gemini mcp disable} writes. If Gemini cannot read that file, it disables no server. */
    private static boolean isServerDisabled(Path enablement) {
        try {
            return Json.parse(Disk.readAll(enablement)).get(NAME) instanceof JsonObject server
                    && !server.flag("enabled", true);
        } catch (DiskException | JsonException absentOrDamaged) {
            return false;
        }
    }

    @Override
    public Optional<RetentionSettings> retention(Path folder, Host host) {
        // Under the macOS sandbox, it still reads the settings of its usual folder.
        Path own = folder.endsWith(Gemini.SANDBOX) ? client.folder(host) : folder;
        return Optional.of(new RetentionSettings(own.resolve(SETTINGS), USUAL_RETENTION, GeminiConnector::policy));
    }

    private static RetentionPolicy policy(byte[] content) throws JsonException {
        if (!(Json.parseLeniently(content).get("general") instanceof JsonObject general
                && general.get("sessionRetention") instanceof JsonObject retention)) {
            return RetentionPolicy.deletesAfter(USUAL_RETENTION);
        }
        if (!retention.flag("enabled", true)) {
            return RetentionPolicy.NOT_BY_AGE;
        }
        Matcher age = AGE.matcher(retention.has("maxAge") ? retention.text("maxAge") : "30d");
        if (!age.matches()) {
            throw retention.invalid("maxAge", "must be like 24h, 30d, 4w or 2m");
        }
        RetentionPolicy byAge = RetentionPolicy.deletesAfter(
                requireNonNull(UNITS.get(age.group(2))).multipliedBy(Long.parseLong(age.group(1))));
        return retention.has("maxCount")
                ? new RetentionPolicy(
                        byAge.words() + ", or beyond " + Formats.count(retention.number("maxCount"), "conversation")
                                + " in a project",
                        byAge.age())
                : byAge;
    }
}
