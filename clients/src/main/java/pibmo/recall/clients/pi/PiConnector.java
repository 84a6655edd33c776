package pibmo.recall.clients.pi;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.Plugin;
import pibmo.recall.clients.api.ServerSettings;

/** Says where pi takes an MCP server, a skill and the extension that stands in for hooks. */
final class PiConnector implements Connector {
    /** Without this exposure, the model reaches a server's tools only by writing a script. */
    @Override
    public ServerSettings server(Path folder, boolean isUsual) {
        return new ServerSettings(
                folder.resolve("mcp.json"),
                ServerSettings.Syntax.JSON,
                "mcpServers",
                false,
                Map.of("exposure", "direct"));
    }

    @Override
    public Optional<Plugin> plugin(Path folder, List<String> hook) {
        return Optional.of(
                Plugin.ofScript(folder.resolve("extensions/" + NAME + ".js"), PiConnector.class, "extension.js", hook));
    }

    @Override
    public Optional<Path> skills(Path folder) {
        return Optional.of(folder.resolve("skills"));
    }
}
