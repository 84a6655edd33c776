package pibmo.recall.clients.opencode;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.Plugin;
import pibmo.recall.clients.api.ServerSettings;

/** Says where opencode or Kilo takes an MCP server, a skill and a plugin, all in its folder of settings. */
record OpencodeConnector(String id) implements Connector {
    @Override
    public ServerSettings server(Path folder, boolean isUsual) {
        return new ServerSettings(
                folder.resolve(id + ".json"), ServerSettings.Syntax.JSON, "mcp", true, Map.of("type", "local"));
    }

    @Override
    public Optional<Plugin> plugin(Path folder, List<String> hook) {
        Plugin plugin =
                Plugin.ofScript(folder.resolve("plugins/" + NAME + ".js"), OpencodeConnector.class, "plugin.js", hook);
        return Optional.of(new Plugin(plugin.file(), plugin.text().replaceFirst("@CLIENT@", id)));
    }

    @Override
    public Optional<Path> skills(Path folder) {
        return Optional.of(folder.resolve("skills"));
    }
}
