package pibmo.recall.server.hook;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.HookSpool;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.clients.Clients;
import pibmo.recall.doctor.HeartbeatCheck;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.read.Brief;
import pibmo.recall.history.read.LatestWork;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.installer.connect.BriefSetting;
import pibmo.recall.installer.process.ThisProgram;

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

    private void keep(Path transcript) throws DiskException {
        HookSpool spool = new HookSpool(root);
        Optional<Lock> place = spool.take(Clients.sources(host), transcript) ? spool.placeInQueue() : Optional.empty();
        if (place.isPresent()) {
            place.get().close();
            ThisProgram.startInBackground("hook", "--root", root.folder().toString(), FINISH);
        }
    }

    private JsonObject greeting(JsonObject event) {
        JsonObject reply = new JsonObject();
        Optional<String> stall = Deadline.within(PATIENCE, this::stall)
                .orElse(Optional.of("the archive's disk does not answer. Run \"recall doctor\"."));
        if (stall.isPresent()) {
            reply.put("systemMessage", "Recall may not be keeping your conversations: " + stall.get());
        }
        // A resumed or compacted conversation knows where it stands.
        if (BriefSetting.isOn(host, event, brief)
                && !List.of("resume", "compact").contains(Objects.toString(event.get("source"), ""))
                && event.get("cwd") instanceof String cwd) {
            Deadline.within(PATIENCE, () -> lastWork(cwd, Objects.toString(event.get("session_id"), "")))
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

    private Optional<String> lastWork(String cwd, String current) {
        try {
            return new Index(host, root, new Listener() {})
                    .ifReady(index -> Brief.of(host, index, LatestWork.inFolder(host, index, host.path(cwd), current))
                            .asContext());
        } catch (Failure none) {
            return Optional.empty();
        }
    }
}
