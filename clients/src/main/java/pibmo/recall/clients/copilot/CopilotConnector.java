package pibmo.recall.clients.copilot;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.HookDialect;
import pibmo.recall.clients.api.HookSettings;
import pibmo.recall.clients.api.ServerSettings;
import pibmo.recall.host.Host;

/** Describes Copilot CLI's settings, and how its hooks differ from the usual ones. */
record CopilotConnector(Copilot client) implements Connector, HookDialect {
    private static final int TIMEOUT_SECONDS = 10;
    private static final String TRANSCRIPT = "transcript_path";
    private static final String CONTEXT = "additionalContext";

    @Override
    public ServerSettings server(Path folder, boolean isUsual) {
        return new ServerSettings(
                folder.resolve("mcp-config.json"),
                ServerSettings.Syntax.JSON,
                "mcpServers",
                false,
                Map.of("type", "local", "tools", List.of("*")));
    }

    /** A rewind takes events out of the transcript, so it is kept after each reply too. */
    @Override
    public Optional<HookSettings> hooks(Path folder) {
        List<HookSettings.Hook> hooks = Stream.of("SessionStart", "Stop", "SessionEnd")
                .map(event -> new HookSettings.Hook(event, TIMEOUT_SECONDS))
                .toList();
        return Optional.of(new HookSettings(
                folder.resolve("hooks/" + NAME + ".json"),
                hooks,
                /* takesComments= */ false,
                /* approvesByCommand= */ false));
    }

    @Override
    public Optional<HookDialect> dialect() {
        return Optional.of(this);
    }

    @Override
    public Optional<Path> skills(Path folder) {
        return Optional.of(folder.resolve("skills"));
    }

    /** The end of a conversation names no transcript. */
    @Override
    public JsonObject fromClient(JsonObject event, Host host) {
        if (!event.has(TRANSCRIPT) && event.get("session_id") instanceof String id && id.matches("[\\w-]+")) {
            Path folder = client.folder(host).resolve(Copilot.SESSIONS).resolve(id);
            return event.put(TRANSCRIPT, folder.resolve("events.jsonl").toString());
        }
        return event;
    }

    /** It looks for the context only at the top of a reply. */
    @Override
    public JsonObject toClient(JsonObject reply) {
        return reply.get("hookSpecificOutput") instanceof JsonObject output
                ? reply.put(CONTEXT, output.get(CONTEXT))
                : reply;
    }
}
