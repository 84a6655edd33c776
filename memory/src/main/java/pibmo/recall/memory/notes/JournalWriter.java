package pibmo.recall.memory.notes;

import java.time.Duration;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.agent.sync.HookRun;
import pibmo.recall.agent.sync.HookSpool;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Host;

/**
 * Adds entries to this machine's journal.
 *
 * @param patience how long to wait for a running sync
 * @param finishLater starts a run in the background that keeps whatever is held
 */
public record JournalWriter(Host host, Root root, Duration patience, Runnable finishLater) {
    /** Once this returns, the entry is safe. Tells whether it is also in the archive, or still waits for a running sync. */
    public boolean add(String kind, String id, JsonObject entry) {
        hold(kind, id, entry);
        return keep();
    }

    void hold(String kind, String id, JsonObject entry) {
        try {
            new HookSpool(root)
                    .takeEntry(
                            host,
                            Journal.pathOf(kind, id),
                            Json.line(new JsonObject()
                                    .put("time", host.clock().instant())
                                    .putAll(entry)));
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    boolean keep() {
        try {
            boolean kept = HookRun.runSoon(Clients.sources(host), root, patience);
            if (!kept) {
                finishLater.run();
            }
            return kept;
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }
}
