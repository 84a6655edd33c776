package pibmo.recall.server.mcp;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs tool calls in order and one at a time, since the index's lock belongs to a process and not to a thread. */
final class CallQueue {
    private final ExecutorService worker = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "tool calls");
        thread.setDaemon(true);
        return thread;
    });

    /** The ids of the calls that wait or run. A careless client uses one id for several. */
    private final List<Object> unfinished = new ArrayList<>();

    private final Set<Object> cancelled = new HashSet<>();

    synchronized void add(Object id, Runnable call) {
        unfinished.add(id);
        worker.execute(() -> {
            try {
                if (!isCancelled(id)) {
                    call.run();
                }
            } finally {
                finish(id);
            }
        });
    }

    /** Keeps a call from starting. A call that has started runs on, but is no longer waited for. */
    synchronized void cancel(Object id) {
        if (unfinished.contains(id)) {
            cancelled.add(id);
        }
    }

    synchronized void cancelAll() {
        cancelled.addAll(unfinished);
        notifyAll();
    }

    synchronized boolean isCancelled(Object id) {
        return cancelled.contains(id);
    }

    /** Waits until every call has finished or been cancelled, and takes no more. */
    synchronized void drain() throws InterruptedException {
        worker.shutdown();
        while (!cancelled.containsAll(unfinished)) {
            wait();
        }
    }

    private synchronized void finish(Object id) {
        unfinished.remove(id);
        if (!unfinished.contains(id)) {
            cancelled.remove(id);
        }
        notifyAll();
    }
}
