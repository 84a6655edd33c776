package pibmo.recall.installer.connect;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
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
import pibmo.recall.host.Programs;
import pibmo.recall.host.ShellWord;

/**
 * Describes Recall's registration with one client.
 *
 * @param folder the client's
 * @param brief whether a conversation is given its context
 * @param remote the host whose archive is used through ssh, or empty
 */
public record Connection(Client client, Path folder, Path launcher, Path root, boolean brief, String remote) {
    private static final String BRIEF_FLAG = " --brief";

    /** A name, an address or an alias, perhaps with a user. It must not pass for an option of ssh's. */
    private static final Pattern HOST = Pattern.compile("(?:ssh://)?[\\w\\[][\\w.@:%\\[\\]-]{0,250}");

    public Connection {
        if (!remote.isEmpty() && !HOST.matcher(remote).matches()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "'" + remote
                            + "' is no host. Give one as ssh takes it, such as nas or me@nas, and put its options into ~/.ssh/config.");
        }
    }

    /** One to this machine's archive. */
    public Connection(Client client, Path folder, Path launcher, Path root, boolean brief) {
        this(client, folder, launcher, root, brief, "");
    }

    /** The same client, with the archive of another machine and without hooks. */
    public Connection toHost(String host) {
        return new Connection(client, folder, launcher, root, false, host);
    }

    /** Runs Recall on a host as a client would, without anyone to type a password. */
    public static Optional<String> troubleWith(Host host, String remote) {
        Programs.Exit exit = new Programs(host)
                .run(
                        List.of("ssh", "-o", "BatchMode=yes", "-o", "ConnectTimeout=10", remote, "recall", "--version"),
                        Duration.ofSeconds(20));
        return exit.succeeded()
                ? Optional.empty()
                : Optional.of(exit.complaint()
                        + ". It must work without a password, with recall on the PATH that ssh gives there.");
    }

    public boolean isRemote() {
        return !remote.isEmpty();
    }

    static Connection fromJson(JsonObject json, Host host) throws JsonException {
        return new Connection(
                Clients.named(json.text("client")).orElseThrow(() -> json.invalid("client", "is unknown")),
                host.path(json.text("folder")),
                host.path(json.text("launcher")),
                host.path(json.text("root")),
                json.flag("brief", false),
                json.has("remote") ? json.text("remote") : "");
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("client", client.id())
                .put("folder", folder)
                .put("launcher", launcher)
                .put("root", root)
                .put("brief", brief)
                .put("remote", isRemote() ? remote : null);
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
        if (!isRemote()) {
            connector().plugin(folder, hookWords()).map(PluginEdit::new).ifPresent(edits::add);
        }
        ServerSettings server = server(host);
        edits.add(
                switch (server.syntax()) {
                    case JSON -> new JsonServerEdit(server, this);
                    case TOML -> new TomlServerEdit(server.file(), server.key(), this);
                });
        connector().skills(folder).ifPresent(skills -> {
            edits.add(SkillEdit.of(this, skills, "SKILL.md"));
            if (!isRemote()) {
                edits.add(SkillEdit.of(this, skills, "scripts/recall.py"));
            }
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
        return isRemote() ? Optional.empty() : connector().hooks(folder);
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
                + (connector().dialect().isPresent() ? " --client " + client.id() : "")
                + (brief && !keepsBriefInRecord() ? BRIEF_FLAG : "");
    }

    private List<String> hookWords() {
        return Stream.concat(
                        Stream.of(launcher.toString(), "hook", "--root", root.toString()),
                        brief ? Stream.of(BRIEF_FLAG.strip()) : Stream.empty())
                .toList();
    }

    /** Where the record decides, a command that has the flag is as good, and may have been approved. */
    boolean isHookCommand(String command) {
        return command.equals(hookCommand()) || (keepsBriefInRecord() && command.equals(hookCommand() + BRIEF_FLAG));
    }

    String serverProgram() {
        return isRemote() ? "ssh" : launcher.toString();
    }

    List<String> serverArguments() {
        return isRemote() ? List.of(remote, "recall", "mcp") : List.of("mcp", "--root", root.toString());
    }

    List<String> serverCommand() {
        return Stream.concat(Stream.of(serverProgram()), serverArguments().stream())
                .toList();
    }

    /** How the skill has a command run in a shell. */
    String shellLine() {
        return isRemote()
                ? "ssh " + ShellWord.quote(remote) + " recall COMMAND"
                : ShellWord.quote(launcher) + " COMMAND --root " + ShellWord.quote(root);
    }

    static boolean isOurServer(List<String> command) {
        return command.size() == 4
                && (command.get(0).equals("ssh")
                        ? command.subList(2, 4).equals(List.of("recall", "mcp"))
                        : command.get(0).endsWith("/bin/recall")
                                && command.subList(1, 3).equals(List.of("mcp", "--root")));
    }
}
