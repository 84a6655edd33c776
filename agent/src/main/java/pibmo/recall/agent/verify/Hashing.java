package pibmo.recall.agent.verify;

import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.agent.ledger.Manifest;

/** Judges the files of several subtrees on all processors. */
final class Hashing {
    private static final int MOST_THREADS = 8;
    private static final long LARGE = 64L * 1024 * 1024;

    record Task(Audit audit, Manifest.Item item) {}

    record Failed(Task task, Flaw flaw) {}

    private final Queue<Task> tasks;
    private final Queue<Failed> failures = new ConcurrentLinkedQueue<>();
    private final AtomicLong done = new AtomicLong();
    private final LongConsumer reached;

    private Hashing(List<Task> tasks, LongConsumer reached) {
        this.tasks = new ConcurrentLinkedQueue<>(tasks);
        this.reached = reached;
    }

    /** Tells {@code reached}, from any thread, how many bytes are done. */
    static List<Failed> run(List<Audit> audits, LongConsumer reached) {
        // The large ones first, so that no thread is left with one at the end. The rest in the order of the disk.
        List<Task> tasks = audits.stream()
                .flatMap(audit -> audit.manifest().items().stream().map(item -> new Task(audit, item)))
                .sorted(Comparator.comparing(task -> task.item().length() < LARGE))
                .toList();
        Hashing hashing = new Hashing(tasks, reached);
        int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
        Workers.forEach(IntStream.range(0, threads).boxed().toList(), threads, thread -> hashing.work());
        return hashing.failures.stream()
                .sorted(Comparator.comparing(failed -> failed.flaw().path()))
                .toList();
    }

    private void work() {
        long[] offset = {0};
        LongConsumer advance = next -> {
            reached.accept(done.addAndGet(next - offset[0]));
            offset[0] = next;
        };
        Chunks chunks = new Chunks(advance);
        for (Task next = tasks.poll(); next != null; next = tasks.poll()) {
            Task task = next;
            offset[0] = 0;
            task.audit().judge(task.item(), chunks).ifPresent(flaw -> failures.add(new Failed(task, flaw)));
            advance.accept(task.item().length());
        }
    }
}
