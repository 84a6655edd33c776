package pibmo.recall.installer.connect;

import java.nio.file.Path;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.clients.api.Plugin;

/** Writes or removes a plugin, which is a file that is all Recall's. */
record PluginEdit(Plugin plugin) implements Edit {
    @Override
    public Path file() {
        return plugin.file();
    }

    @Override
    public String add(String text) throws JsonException {
        if (!text.isEmpty()) {
            throw new JsonException("it is not the file that Recall writes under that name");
        }
        return plugin.text();
    }

    @Override
    public String remove(String text, String original) {
        return text.contains(Plugin.MARK) ? "" : text;
    }

    @Override
    public boolean isIn(String text) {
        return text.equals(plugin.text());
    }
}
