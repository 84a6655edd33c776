package pibmo.recall.installer.connect;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
    private static final String BRIEF_FLAG = " --brief";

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

    /** Says where the client runs nothing of Recall's, however it is set up. */
    public Optional<String> limit() {
        return Optional.of("Gemini runs hooks and MCP servers only in folders that you have told it to trust.")
                .filter(note -> client == Client.GEMINI);
    }

    List<Edit> edits(Host host) {
        return List.of(
                new HooksEdit(hooksFile(), this),
                client == Client.CODEX
                        ? new TomlServerEdit(serverFile(host), this)
                        : new JsonServerEdit(serverFile(host), this),
                SkillEdit.of(this, "SKILL.md"),
                SkillEdit.of(this, "scripts/recall.py"));
    }

    /** Whether the client finds its folder without being told by its variable. */
    boolean isInDefaultFolder(Host host) {
        return folder.equals(host.requireHome().resolve("." + client.id()))
                && host.variable(client.variable())
                        .map(host::path)
                        .filter(folder::equals)
                        .isEmpty();
    }

    Path serverFile(Host host) {
        return switch (client) {
            // This file lies inside the folder only when that has been moved.
            case CLAUDE ->
                isInDefaultFolder(host) ? folder.resolveSibling(".claude.json") : folder.resolve(".claude.json");
            case CODEX -> folder.resolve("config.toml");
            case GEMINI -> hooksFile();
        };
    }

    Path hooksFile() {
        return folder.resolve(client == Client.CODEX ? "hooks.json" : "settings.json");
    }

    /** Codex stops running a hook whose command changes, so its hooks look the choice up when they run. */
    boolean keepsBriefInRecord() {
        return client == Client.CODEX;
    }

    String hookCommand() {
        return ShellWord.quote(launcher) + " hook --root " + ShellWord.quote(root)
                + (brief && !keepsBriefInRecord() ? BRIEF_FLAG : "");
    }

    /** Where the record decides, a command that has the flag is as good, and may have been approved. */
    boolean isHookCommand(String command) {
        return command.equals(hookCommand()) || (keepsBriefInRecord() && command.equals(hookCommand() + BRIEF_FLAG));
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
