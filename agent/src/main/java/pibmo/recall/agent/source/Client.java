package pibmo.recall.agent.source;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.host.Host;

/** A coding agent whose folder Recall keeps. Adding one is a constant here and a table of rules. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
public enum Client {
    CLAUDE(
            "CLAUDE_CONFIG_DIR",
            "",
            List.of("projects", "history.jsonl", ".claude.json", "shell-snapshots"),
            ClaudeRules.LAYOUT,
            List.of(
                    new OtherFolder("claude-config", "claude", OtherFolder::configHomes),
                    new OtherFolder(
                            "claude-desktop", "Claude/" + ClaudeDesktopRules.FOLDER, OtherFolder::applicationHomes),
                    new OtherFolder(
                            "claude-desktop-3p",
                            "Claude-3p/" + ClaudeDesktopRules.FOLDER,
                            OtherFolder::applicationHomes))),
    CODEX(
            "CODEX_HOME",
            "",
            List.of("sessions", "archived_sessions", "session_index.jsonl", "history.jsonl"),
            CodexRules.LAYOUT,
            List.of()),
    GEMINI(
            "GEMINI_CLI_HOME",
            ".gemini",
            List.of("tmp", "projects.json", "antigravity", "antigravity-cli", "antigravity-ide"),
            GeminiRules.LAYOUT,
            // Under the macOS sandbox it cannot write to its usual folder.
            List.of(new OtherFolder(
                    "gemini-sandbox",
                    ".cache/.gemini",
                    host -> List.of(
                            host.requireHome(),
                            host.variable("GEMINI_CLI_HOME").map(host::path).orElseGet(host::requireHome)))));

    private final String variable;
    private final String folderBelowVariable;
    private final List<String> signs;
    private final SourceLayout layout;
    private final List<OtherFolder> otherFolders;

    Client(
            String variable,
            String folderBelowVariable,
            List<String> signs,
            SourceLayout layout,
            List<OtherFolder> otherFolders) {
        this.variable = variable;
        this.folderBelowVariable = folderBelowVariable;
        this.layout = layout;
        this.signs = signs;
        this.otherFolders = otherFolders;
    }

    public static Optional<Client> named(String name) {
        return Stream.of(values())
                .filter(client -> client.id().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The client whose layout a folder shows most of, unless there is a tie. */
    public static Optional<Client> recognise(Path folder) {
        long most = Stream.of(values())
                .mapToLong(client -> client.signsIn(folder))
                .max()
                .orElse(0);
        List<Client> best = Stream.of(values())
                .filter(client -> client.signsIn(folder) == most)
                .toList();
        return best.size() == 1 ? Optional.of(best.get(0)) : Optional.empty();
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The environment variable that moves the client's folder. */
    public String variable() {
        return variable;
    }

    public Optional<Path> movedFolder(Host host) {
        return host.variable(variable).map(value -> host.path(value).resolve(folderBelowVariable));
    }

    /** Where the client would look now. */
    public Path folder(Host host) {
        return movedFolder(host).orElseGet(() -> host.requireHome().resolve("." + id()));
    }

    public boolean hasLayout(Path folder) {
        return signsIn(folder) > 0;
    }

    /** That of its usual folder first. */
    public List<SourceLayout> layouts() {
        return this == CLAUDE ? List.of(layout, ClaudeDesktopRules.LAYOUT) : List.of(layout);
    }

    public SourceLayout layoutOf(Path folder) {
        return isClaudeDesktop(folder) ? ClaudeDesktopRules.LAYOUT : layout;
    }

    public List<OtherFolder> otherFolders() {
        return otherFolders;
    }

    private boolean isClaudeDesktop(Path folder) {
        return this == CLAUDE && folder.endsWith(ClaudeDesktopRules.FOLDER);
    }

    private long signsIn(Path folder) {
        return (isClaudeDesktop(folder) ? Stream.of(folder) : signs.stream().map(folder::resolve))
                .filter(Files::exists)
                .count();
    }
}
