package pibmo.recall.cli.read;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.agent.sync.Sync;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.cli.command.ClientIds;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.handover.ClientStart;
import pibmo.recall.history.handover.Handover;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.LatestWork;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts another client with a hand-over of a conversation. */
@Command(
        name = "continue",
        description =
                "Carry a conversation on in another agent. It starts that agent with a hand-over as the first prompt.",
        footer = {
            "",
            "Examples:",
            "  recall continue --in ${sys:recall.help.client}",
            "  recall continue 0f3a --in ${sys:recall.help.client} --print"
        })
public final class ContinueCommand extends ReadingCommand {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Parameters(
            arity = "0..1",
            paramLabel = "ID",
            description = "The start of a conversation's id, or a ref. Default: the latest work in this project.")
    private @Nullable String target;

    @Option(
            names = "--in",
            required = true,
            paramLabel = "CLIENT",
            completionCandidates = ClientIds.Startable.class,
            description = "${sys:recall.help.startable}.")
    private @Nullable Client client;

    @Option(names = "--print", description = "Print the command rather than run it.")
    private boolean print;

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "Start the client there. Default: the conversation's own folder.")
    private @Nullable String project;

    @Option(
            names = "--budget",
            paramLabel = "CHARS",
            description = "The longest hand-over, from 2000 to 100000 characters. Default: 24000.")
    private int budget = Handover.USUAL_BUDGET;

    @Override
    protected int run(Invocation invocation, Index index) {
        Host host = invocation.host();
        Client next = requireNonNull(client);
        invocation.document().put("command", null).put("handoff", null);
        if (!next.isStartable()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "Recall cannot start " + next.title() + " with a prompt. --in takes "
                            + Clients.ids(Client::isStartable, "or") + ".");
        }
        syncFirst(invocation, index.root());
        ClientStart start = index.read(searchIndex -> {
            Conversation conversation = target == null
                    ? LatestWork.inProject(host, searchIndex, Objects.toString(project, ""))
                    : searchIndex.topOf(target);
            invocation.document().put("session_id", conversation.id());
            invocation.terminal().note("Handing over " + conversation.shortId() + "  " + conversation.title());
            try {
                return ClientStart.prepare(
                        host,
                        next,
                        folderFor(invocation, searchIndex, conversation),
                        Handover.of(host, searchIndex, conversation, budget));
            } catch (DiskException e) {
                throw e.asFailure();
            }
        });
        invocation
                .document()
                .put("command", start.command())
                .put("handoff", start.handover())
                .put("handoff_path", start.file())
                .put("cwd", start.folder());
        if (print || invocation.wantsJson()) {
            invocation.print(start.command());
            return ExitCode.DONE;
        }
        return start.run(host);
    }

    /** The turns that matter most are those since the last run. */
    private static void syncFirst(Invocation invocation, Root root) {
        if (root.isCopy()) {
            return;
        }
        ConfigFile.read(root);
        SyncOptions options = new SyncOptions(
                false, false, false, Optional.empty(), Optional.empty(), List.of(), Optional.empty(), PATIENCE);
        String trouble;
        try {
            Outcome outcome = Sync.run(Clients.sources(invocation.host()), root, options, new Listener() {})
                    .run()
                    .outcome();
            trouble = outcome == Outcome.OK ? "" : "\"recall sync\" says why.";
        } catch (Failure e) {
            trouble = e.lines().get(0);
        }
        if (!trouble.isEmpty()) {
            invocation
                    .terminal()
                    .warning("the hand-over may lack the latest turns, since they could not be archived: " + trouble);
        }
    }

    /** A conversation from another machine, or from a worktree that is gone, goes on in its project's folder here. */
    private Path folderFor(Invocation invocation, SearchIndex index, Conversation conversation) {
        Host host = invocation.host();
        if (project != null) {
            return Optional.of(host.path(project))
                    .filter(Files::isDirectory)
                    .orElseThrow(() -> new Failure(
                            Failure.Kind.USAGE, "--project " + project + " is no folder. Name the folder to work in."));
        }
        Optional<Path> found = Stream.of(conversation.cwd(), index.projects().folderOf(conversation.cwd()))
                .filter(folder -> folder.startsWith("/"))
                .map(host::path)
                .filter(Files::isDirectory)
                .findFirst();
        Path folder = found.orElse(host.workingDirectory());
        if (!conversation.cwd().isEmpty() && !folder.toString().equals(conversation.cwd())) {
            String missing = "its folder " + conversation.cwd() + " is not on this machine";
            // An agent that starts in an unrelated folder would set to work there.
            if (found.isEmpty() && !print && !invocation.wantsJson()) {
                throw new Failure(Failure.Kind.USAGE, missing + ". Name the folder to work in with --project.");
            }
            invocation.terminal().warning(missing + ", so it goes on in " + folder + ". --project names another.");
        }
        return folder;
    }
}
