package pibmo.recall.installer.connect;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.Client;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;

/**
 * Recall's registration with one client.
 *
 * @param folder the client's
 * @param brief whether a new conversation starts with a brief of the last one in its folder
 */
public record Connection(Client client, Path folder, Path launcher, Path root, boolean brief) {
    static Connection fromJson(JsonObject json, Host host) throws JsonException {
        return new Connection(
                Client.named(json.text("client")).orElseThrow(() -> json.invalid("client", "is unknown")),
                host.path(json.text("folder")),
                host.path(json.text("launcher")),
                host.path(json.text("root")),
                json.flag("brief", false));
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("client", client.id())
                .put("folder", folder)
                .put("launcher", launcher)
                .put("root", root)
                .put("brief", brief);
    }

    List<Edit> edits(Host host) {
        HooksEdit hooks = new HooksEdit(hooksFile(), this);
        Edit server = switch (client) {
            // This file lies inside the folder only when that has been moved.
            case CLAUDE ->
                new JsonServerEdit(
                        folder.equals(host.requireHome().resolve(".claude"))
                                        && host.variable(client.variable())
                                                .map(host::path)
                                                .filter(folder::equals)
                                                .isEmpty()
                                ? folder.resolveSibling(".claude.json")
                                : folder.resolve(".claude.json"),
                        this);
            case CODEX -> new TomlServerEdit(folder.resolve("config.toml"), this);
            case GEMINI -> new JsonServerEdit(hooks.file(), this);
        };
        return List.of(hooks, server, SkillEdit.of(this, "SKILL.md"), SkillEdit.of(this, "scripts/recall.py"));
    }

    Path hooksFile() {
        return folder.resolve(client == Client.CODEX ? "hooks.json" : "settings.json");
    }

    String hookCommand() {
        return ShellWord.quote(launcher) + " hook --root " + ShellWord.quote(root) + (brief ? " --brief" : "");
    }

    List<String> serverArguments() {
        return List.of("mcp", "--root", root.toString());
    }

    List<String> serverCommand() {
        return Stream.concat(Stream.of(launcher.toString()), serverArguments().stream())
                .toList();
    }

    static boolean isOurServer(List<String> command) {
        return command.size() == 4
                && command.get(0).endsWith("/bin/recall")
                && command.subList(1, 3).equals(List.of("mcp", "--root"));
    }
}
