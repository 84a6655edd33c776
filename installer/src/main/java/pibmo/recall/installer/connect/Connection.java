package pibmo.recall.installer.connect;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.HookSettings;
import pibmo.recall.clients.api.ServerSettings;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;

/**
 * Describes Recall's registration with one client.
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
        return connector().limit();
    }

    /** Fails for a client that has none. */
    Connector connector() {
        Optional<Connector> connector = client.connector();
        if (connector.isEmpty()) {
            throw new Failure("Recall cannot add hooks, an MCP server or a skill to " + client.title()
                    + ". Its conversations are kept all the same, at each sync.");
        }
        return connector.get();
    }

    List<Edit> edits(Host host) {
        List<Edit> edits = new ArrayList<>();
        hooks().ifPresent(hooks -> edits.add(new HooksEdit(hooks, this)));
        ServerSettings server = server(host);
        edits.add(
                switch (server.syntax()) {
                    case JSON -> new JsonServerEdit(server.file(), server.key(), this);
                    case TOML -> new TomlServerEdit(server.file(), server.key(), this);
                });
        connector().skills(folder).ifPresent(skills -> {
            edits.add(SkillEdit.of(this, skills, "SKILL.md"));
            edits.add(SkillEdit.of(this, skills, "scripts/recall.py"));
        });
        return edits;
    }

    /** Whether the client finds its folder without being told by its variable. */
    boolean isInUsualFolder(Host host) {
        List<SourceSpec> sources = client.sources(host);
        return folder.equals(host.path(sources.get(0).folder()))
                && sources.stream()
                        .noneMatch(spec -> !spec.variable().isEmpty()
                                && host.path(spec.folder()).equals(folder));
    }

    private ServerSettings server(Host host) {
        return connector().server(folder, isInUsualFolder(host));
    }

    Path serverFile(Host host) {
        return server(host).file();
    }

    Optional<HookSettings> hooks() {
        return connector().hooks(folder);
    }

    Optional<Path> hooksFile() {
        return hooks().map(HookSettings::file);
    }

    /** Where a changed command would lose its approval, the hooks look the choice up when they run. */
    boolean keepsBriefInRecord() {
        Optional<HookSettings> hooks = hooks();
        return hooks.isPresent() && hooks.get().approvesByCommand();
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
