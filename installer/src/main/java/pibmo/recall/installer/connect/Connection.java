package pibmo.recall.installer.connect;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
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
                Clients.named(json.text("client")).orElseThrow(() -> json.invalid("client", "is unknown")),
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
                .filter(note -> client.id().equals("gemini"));
    }

    List<Edit> edits(Host host) {
        return List.of(
                new HooksEdit(hooksFile(), this),
                client.id().equals("codex")
                        ? new TomlServerEdit(serverFile(host), this)
                        : new JsonServerEdit(serverFile(host), this),
                SkillEdit.of(this, "SKILL.md"),
                SkillEdit.of(this, "scripts/recall.py"));
    }

    /** Whether the client finds its folder without being told by its variable. */
    boolean isInDefaultFolder(Host host) {
        return folder.equals(host.requireHome().resolve("." + client.id()))
                && client.sources(host).stream()
                        .noneMatch(spec -> !spec.variable().isEmpty()
                                && host.path(spec.folder()).equals(folder));
    }

    Path serverFile(Host host) {
        return switch (client.id()) {
            // This file lies inside the folder only when that has been moved.
            case "claude" ->
                isInDefaultFolder(host) ? folder.resolveSibling(".claude.json") : folder.resolve(".claude.json");
            case "codex" -> folder.resolve("config.toml");
            default -> hooksFile();
        };
    }

    Path hooksFile() {
        return folder.resolve(client.id().equals("codex") ? "hooks.json" : "settings.json");
    }

    /** Codex stops running a hook whose command changes, so its hooks look the choice up when they run. */
    boolean keepsBriefInRecord() {
        return client.id().equals("codex");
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
