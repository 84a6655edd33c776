package pibmo.recall.agent.disk;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** Shares work out among a few threads. */
public final class Workers {
    private Workers() {}

    /** Returns when every item is done. The first exception is thrown then. */
    public static <T> void forEach(Collection<T> items, int threads, Consumer<T> work) {
        Queue<T> queue = new ConcurrentLinkedQueue<>(items);
        Runnable drain = () -> {
            for (T item = queue.poll(); item != null; item = queue.poll()) {
                work.accept(item);
            }
        };
        List<CompletableFuture<Void>> others = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, items.size()); i++) {
            others.add(CompletableFuture.runAsync(drain, Workers::start));
        }
        others.add(CompletableFuture.runAsync(drain, Runnable::run));
        try {
            CompletableFuture.allOf(others.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** The thread does not keep the process alive. */
    public static void start(Runnable task) {
        daemon(task).start();
    }

    public static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "worker");
        thread.setDaemon(true);
        return thread;
    }
}
