package pibmo.recall.cli.command;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.terminal.Terminal;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.installer.Installation;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Holds what every command shares: the host, the common options, and the choice between text and one JSON document. */
public final class Invocation {
    private final Host host;
    private final Terminal terminal;
    private final JsonObject document = new JsonObject();
    private @Nullable Root foundRoot;
    private boolean rootWasNamed;
    private boolean printed;

    @Option(
            names = "--root",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The archive's folder. Default: RECALL_HOME, or the one that you installed with.")
    private @Nullable String root;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print one JSON document, also on failure.")
    private boolean json;

    @Option(
            names = "--verbose",
            scope = ScopeType.INHERIT,
            description = "Say more: each change, each check, and stack traces.")
    private boolean verbose;

    public Invocation(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    public Host host() {
        return host;
    }

    public Terminal terminal() {
        return terminal;
    }

    public boolean verbose() {
        return verbose;
    }

    /** What {@code --json} prints at the end. Fields that are set before a failure are printed with it. */
    public JsonObject document() {
        return document;
    }

    /** A line of the result for people, which the document replaces under {@code --json}. */
    public void print(String line) {
        if (!json) {
            terminal.result(line);
        }
    }

    /** Several lines of a conversation, in which a tab is only spacing. */
    public void printText(String text) {
        text.lines().forEach(line -> print(line.replace("\t", "    ")));
    }

    public boolean wantsJson() {
        return json;
    }

    public RootChoice findRoot(RootChoice.Purpose purpose) {
        RootChoice choice = RootChoice.resolve(host, rootFlag(), purpose);
        foundRoot = choice.root();
        rootWasNamed = choice.arm() != RootChoice.Arm.PINNED && choice.arm() != RootChoice.Arm.DEFAULT;
        Optional<String> warning = choice.warning().isPresent() ? choice.warning() : lostPin(choice);
        if (warning.isPresent()) {
            terminal.warning(warning.get());
        }
        document.put("root", choice.root().folder())
                .put("root_source", choice.arm().id());
        return choice;
    }

    private Optional<String> lostPin(RootChoice choice) {
        // Every scheduled run names its root, and need not read the record.
        if (choice.arm() != RootChoice.Arm.DEFAULT) {
            return Optional.empty();
        }
        return Installation.readIfSound(host)
                .flatMap(installation -> installation.rootMissedBy(choice))
                .map(installed -> "your archive is at " + installed.folder()
                        + ", but the file that points Recall to it is gone, so this"
                        + " command uses the default folder. Run \"recall install\" to write that file again.");
    }

    Optional<Root> foundRoot() {
        return Optional.ofNullable(foundRoot);
    }

    /** What a command that is offered to the user needs as {@code --root}, to find the same archive from anywhere. */
    public Optional<String> namedRoot() {
        return foundRoot()
                .filter(found -> rootWasNamed)
                .map(found -> found.folder().toString());
    }

    public Optional<String> rootFlag() {
        return Optional.ofNullable(root);
    }

    /** Whether there is a person to put a question to. */
    public boolean canAsk() {
        return !json && terminal.canAsk();
    }

    public void setRoot(@Nullable String typed) {
        root = typed;
    }

    public void setJson(boolean wanted) {
        json = wanted;
    }

    public void report(Failure failure) {
        List<String> lines = failure.lines();
        // A refusal is a block with a heading of its own.
        if (lines.get(0).startsWith("REFUSED")) {
            terminal.note(lines.get(0));
        } else if (!failure.isError()) {
            terminal.note(lines.get(0).substring(0, 1).toUpperCase(Locale.ROOT)
                    + lines.get(0).substring(1));
        } else {
            terminal.error(lines.get(0));
        }
        lines.stream().skip(1).forEach(terminal::note);
        if (verbose && failure.getCause() != null) {
            StringWriter trace = new StringWriter();
            failure.getCause().printStackTrace(new PrintWriter(trace));
            trace.toString().replace("\t", "    ").lines().forEach(terminal::note);
        }
        String path = Objects.toString(document.has("path") ? document.get("path") : document.get("root"), "");
        document.put("errors", List.of(new Problem(path, failure.getMessage()).toJson()));
    }

    /** Only the first call prints. */
    public void printDocument() {
        if (json && !printed) {
            printed = true;
            terminal.document(document);
        }
    }
}
