package pibmo.recall.cli.serve;

import java.time.Duration;
import java.util.Iterator;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.sync.HookRun;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.cli.terminal.ProgressListener;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Failure;
import pibmo.recall.memory.notes.RepositoryRecorder;
import pibmo.recall.server.hook.HookProtocol;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Passes a client's event from standard input to the {@link HookProtocol}, and prints the reply. */
@Command(
        name = "hook",
        description =
                "What the clients run after connect. It reads their event from standard input, and always exits 0.")
public final class HookCommand extends Subcommand {
    private static final String FINISH = HookProtocol.FINISH;
    private static final int LARGEST_EVENT = 4 * 1024 * 1024;
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    @Option(
            names = "--brief",
            description = "At a conversation's start and after a compaction, add what \"recall context\" prints.")
    private boolean brief;

    @Option(
            names = "--client",
            paramLabel = "CLIENT",
            description = "The client that sends the event, if its hooks differ from the usual ones.")
    private String client = "";

    @Option(names = FINISH, hidden = true)
    private boolean finish;

    @Override
    public boolean takeUsual(String word, Iterator<String> rest) {
        if (word.equals("--client") && rest.hasNext()) {
            client = rest.next();
            return true;
        }
        brief |= word.equals("--brief");
        finish |= word.equals(FINISH);
        return word.equals("--brief") || word.equals(FINISH);
    }

    @Override
    protected boolean isInteractive() {
        return false;
    }

    @Override
    protected int run(Invocation invocation) throws DiskException {
        Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
        if (finish) {
            return finish(invocation, root);
        }
        HookProtocol protocol = new HookProtocol(invocation.host(), root, brief);
        JsonObject event = event(invocation);
        JsonObject reply = client.isEmpty() ? protocol.answer(event) : protocol.answer(event, client);
        if (!reply.names().isEmpty()) {
            invocation.terminal().document(reply);
        }
        return ExitCode.DONE;
    }

    private static int finish(Invocation invocation, Root root) throws DiskException {
        RepositoryRecorder repositories = new RepositoryRecorder(HookProtocol.journalOf(invocation.host(), root));
        try (ProgressListener listener = new ProgressListener(invocation.terminal(), "Keeping") {
            @Override
            public void counted(Count count, FileId file, long bytes) {
                repositories.counted(count, file);
            }
        }) {
            Outcome outcome = HookRun.run(Clients.sources(invocation.host()), root, listener);
            repositories.record();
            HookProtocol.prepareContext(invocation.host(), root);
            return ExitCode.of(outcome);
        }
    }

    private static JsonObject event(Invocation invocation) {
        try {
            return Json.parse(invocation.terminal().input(LARGEST_EVENT, PATIENCE));
        } catch (JsonException e) {
            throw new Failure(
                    "the client's event on standard input cannot be read: " + e.getMessage()
                            + ". The next sync keeps the conversation.",
                    e);
        }
    }
}
