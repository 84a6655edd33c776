package pibmo.recall.server.hook;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.HookRun;
import pibmo.recall.agent.sync.HookSpool;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.HookDialect;
import pibmo.recall.doctor.HeartbeatCheck;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.search.Search;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.installer.connect.BriefSetting;
import pibmo.recall.installer.process.ThisProgram;
import pibmo.recall.memory.context.Context;
import pibmo.recall.memory.context.Instructions;
import pibmo.recall.memory.context.ProjectContext;
import pibmo.recall.memory.notes.JournalWriter;

/**
 * Answers the events that a client sends to its hooks: greets a conversation that starts, and keeps one that ends.
 *
 * @param brief whether the hook's command asks for a brief
 */
public record HookProtocol(Host host, Root root, boolean brief) {
    /** The flag of the background run that archives what a hook has set aside. */
    public static final String FINISH = "--finish";

    private static final String START = "SessionStart";
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** It is reached only while the index catches up. The clients give a hook ten seconds in all. */
    private static final Duration CONTEXT_PATIENCE = Duration.ofSeconds(7);

    /** Acts on an event, and returns the reply. An empty reply is not to be sent. */
    public JsonObject answer(JsonObject event) throws DiskException {
        String name = Objects.toString(event.get("hook_event_name"), "");
        if (name.equals(START)) {
            return greeting(event);
        }
        if (!name.equals("PreCompress") && event.get("transcript_path") instanceof String path && !path.isEmpty()) {
            keep(host.path(path));
        }
        return new JsonObject();
    }

    /** The same for the event of a named client, which may have a dialect of its own. */
    public JsonObject answer(JsonObject event, String client) throws DiskException {
        Optional<HookDialect> dialect = Clients.named(client)
                .orElseThrow(() -> new Failure(
                        Failure.Kind.USAGE, "'" + client + "' is no client. Give " + Clients.ids("or") + "."))
                .connector()
                .flatMap(Connector::dialect);
        return dialect.isEmpty()
                ? answer(event)
                : dialect.get().toClient(answer(dialect.get().fromClient(event, host)));
    }

    private void keep(Path transcript) throws DiskException {
        HookSpool spool = new HookSpool(root);
        if (spool.take(Clients.sources(host), transcript)) {
            finishLater(root);
        }
    }

    /** Writes to the journal, and leaves to a run in the background what a running sync holds up. */
    public static JournalWriter journalOf(Host host, Root root) {
        return new JournalWriter(host, root, PATIENCE, () -> {
            try {
                finishLater(root);
            } catch (DiskException e) {
                // The next sync keeps what is held.
            }
        });
    }

    /** Has an index that is nearly current take in what a hook has kept, so that the next conversation need not wait. */
    public static void prepareContext(Host host, Root root) {
        try {
            new Index(host, root, new Listener() {}).ifReady(index -> ProjectContext.prepare(host, index));
        } catch (Failure e) {
            // Preservation is done, and the doctor reports an index that cannot be used.
        }
    }

    private static void finishLater(Root root) throws DiskException {
        Optional<Lock> place = new HookSpool(root).placeInQueue();
        if (place.isPresent()) {
            place.get().close();
            ThisProgram.startInBackground("hook", "--root", root.folder().toString(), FINISH);
        }
    }

    private JsonObject greeting(JsonObject event) {
        JsonObject reply = new JsonObject();
        // A resumed conversation knows where it stands.
        boolean wantsContext = BriefSetting.isOn(host, event, brief) && !"resume".equals(event.get("source"));
        if (wantsContext) {
            Search.loadAhead(host);
        }
        Optional<String> stall = Deadline.within(PATIENCE, this::stall)
                .orElse(Optional.of("the archive's disk does not answer. Run \"recall doctor\"."));
        if (stall.isPresent()) {
            reply.put("systemMessage", "Recall may not be keeping your conversations: " + stall.get());
        }
        if (wantsContext) {
            Deadline.within(CONTEXT_PATIENCE, () -> context(event))
                    .flatMap(text -> text)
                    .ifPresent(text -> reply.put(
                            "hookSpecificOutput",
                            new JsonObject().put("hookEventName", START).put("additionalContext", text)));
        }
        return reply;
    }

    private Optional<String> stall() {
        try {
            ConfigFile.read(root);
            return HeartbeatCheck.staleness(host, root);
        } catch (Failure e) {
            return Optional.of(e.getMessage());
        }
    }

    private Optional<String> context(JsonObject event) {
        String current = Objects.toString(event.get("session_id"), "");
        boolean compacted = "compact".equals(event.get("source"));
        try {
            if (compacted && !new HookSpool(root).waiting().isEmpty()) {
                // The hook before the compaction has set the latest turns aside.
                HookRun.runSoon(Clients.sources(host), root, CONTEXT_PATIENCE.dividedBy(2));
            }
            int budget = Context.budgetOn(host);
            return new Index(host, root, new Listener() {})
                    .ifReady(index -> compacted
                            ? Instructions.of(index, index.topOf(current), budget)
                            : ProjectContext.of(
                                    host, index, host.path(Objects.toString(event.get("cwd"), ".")), current, budget))
                    .map(Context::text)
                    .filter(text -> !text.isEmpty());
        } catch (Failure | DiskException none) {
            return Optional.empty();
        }
    }
}
