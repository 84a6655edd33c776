package pibmo.recall.cli;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.sync.HookRun;
import pibmo.recall.agent.sync.HookSpool;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.clients.Clients;
import pibmo.recall.doctor.HeartbeatCheck;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.read.Brief;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.installer.connect.BriefSetting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "hook",
        description =
                "What the clients run after connect. It reads their event from standard input, and always exits 0.")
final class HookCommand extends Subcommand {
    static final String FINISH = "--finish";
    private static final int LARGEST_EVENT = 4 * 1024 * 1024;
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    @Option(
            names = "--brief",
            description = "At a new conversation's start, add a brief of the last one in its folder.")
    private boolean brief;

    @Option(names = FINISH, hidden = true)
    private boolean finish;

    @Override
    boolean takeUsual(String word, Iterator<String> rest) {
        brief |= word.equals("--brief");
        finish |= word.equals(FINISH);
        return word.equals("--brief") || word.equals(FINISH);
    }

    @Override
    boolean isInteractive() {
        return false;
    }

    @Override
    int run(Invocation invocation) throws DiskException {
        Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
        if (finish) {
            try (ProgressListener listener = new ProgressListener(invocation.terminal(), "Keeping")) {
                return ExitCode.of(HookRun.run(Clients.sources(invocation.host()), root, listener));
            }
        }
        JsonObject event = event(invocation);
        String name = Objects.toString(event.get("hook_event_name"), "");
        if (name.equals("SessionStart")) {
            greet(invocation, root, event);
        } else if (!name.equals("PreCompress")
                && event.get("transcript_path") instanceof String path
                && !path.isEmpty()) {
            HookSpool spool = new HookSpool(root);
            Optional<Lock> place = spool.take(
                            Clients.sources(invocation.host()),
                            invocation.host().path(path))
                    ? spool.placeInQueue()
                    : Optional.empty();
            if (place.isPresent()) {
                place.get().close();
                ThisProgram.startInBackground("hook", "--root", root.folder().toString(), FINISH);
            }
        }
        return ExitCode.DONE;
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

    private void greet(Invocation invocation, Root root, JsonObject event) {
        Host host = invocation.host();
        JsonObject reply = new JsonObject();
        Deadline.within(PATIENCE, () -> stall(host, root))
                .orElseGet(() -> Optional.of("the archive's disk does not answer. Run \"recall doctor\"."))
                .ifPresent(
                        stall -> reply.put("systemMessage", "Recall may not be keeping your conversations: " + stall));
        // A resumed or compacted conversation knows where it stands.
        if (BriefSetting.isOn(host, event, brief)
                && !List.of("resume", "compact").contains(Objects.toString(event.get("source"), ""))
                && event.get("cwd") instanceof String cwd) {
            Deadline.within(PATIENCE, () -> lastWork(host, root, cwd, Objects.toString(event.get("session_id"), "")))
                    .flatMap(text -> text)
                    .ifPresent(text -> reply.put(
                            "hookSpecificOutput",
                            new JsonObject()
                                    .put("hookEventName", "SessionStart")
                                    .put("additionalContext", text)));
        }
        if (!reply.names().isEmpty()) {
            invocation.terminal().document(reply);
        }
    }

    private static Optional<String> stall(Host host, Root root) {
        try {
            ConfigFile.read(root);
            return HeartbeatCheck.staleness(host, root);
        } catch (Failure e) {
            return Optional.of(e.getMessage());
        }
    }

    private static Optional<String> lastWork(Host host, Root root, String cwd, String current) {
        try {
            return new Index(host, root, new Listener() {})
                    .ifReady(library -> Brief.of(library, Brief.latestIn(library, host.path(cwd), current))
                            .asContext());
        } catch (Failure none) {
            return Optional.empty();
        }
    }
}
