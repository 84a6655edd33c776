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
            List.of("/projects/"),
            ClaudeRules.TABLE),
    CODEX(
            "CODEX_HOME",
            "",
            List.of("sessions", "archived_sessions", "session_index.jsonl", "history.jsonl"),
            List.of("/sessions/", "/archived_sessions/"),
            CodexRules.TABLE),
    GEMINI(
            "GEMINI_CLI_HOME",
            ".gemini",
            List.of("tmp", "projects.json", "antigravity", "antigravity-cli", "antigravity-ide"),
            GeminiRules.TRANSCRIPT_FOLDERS,
            GeminiRules.TABLE);

    private final String variable;
    private final String folderBelowVariable;
    private final List<String> layout;
    private final List<String> transcriptFolders;
    private final List<Rule> rules;

    Client(
            String variable,
            String folderBelowVariable,
            List<String> layout,
            List<String> transcriptFolders,
            List<Rule> rules) {
        this.variable = variable;
        this.folderBelowVariable = folderBelowVariable;
        this.layout = layout;
        this.transcriptFolders = transcriptFolders;
        this.rules = rules;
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

    /** The built-in rules: the client's own, then those that all clients share. */
    public List<Rule> rules() {
        return Stream.concat(rules.stream(), CommonRules.TABLE.stream()).toList();
    }

    /** The folders that people move to another disk and link to, which are therefore followed. */
    List<String> transcriptFolders() {
        return transcriptFolders;
    }

    private long signsIn(Path folder) {
        return layout.stream().map(folder::resolve).filter(Files::exists).count();
    }
}
