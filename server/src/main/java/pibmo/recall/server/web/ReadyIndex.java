package pibmo.recall.server.web;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.history.index.Index;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Lends the index to one request at a time, since its lock belongs to the process. No request waits long for a build.
 */
final class ReadyIndex implements Listener {

    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Index index;
    private final AtomicLong planned = new AtomicLong();
    private final AtomicLong reached = new AtomicLong();
    private final Set<String> warnings = Collections.synchronizedSet(new LinkedHashSet<>());
    private Optional<CompletableFuture<Index.Health>> build = Optional.empty();

    ReadyIndex(Host host, Root root) {
        index = new Index(host, root, this);
    }

    /** Nothing while the index is being built. A build's failure is thrown once, and the next call tries again. */
    synchronized <T> Optional<T> read(Index.Work<T> work) {
        if (build.isEmpty()) {
            warnings.clear();
            Optional<T> answer = index.ifReady(work);
            if (answer.isPresent()) {
                return answer;
            }
            planned.set(0);
            build = Optional.of(
                    CompletableFuture.supplyAsync(() -> index.update(false, Duration.ofDays(1)), Workers::start));
        }
        CompletableFuture<Index.Health> running = build.get();
        if (Deadline.within(
                        PATIENCE, () -> running.handle((health, error) -> true).join())
                .isEmpty()) {
            return Optional.empty();
        }
        build = Optional.empty();
        try {
            running.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Failure failure ? failure : e;
        }
        return Optional.of(index.read(work));
    }

    /** From 0 to 1. Unknown while the ledgers are read, or another process is at it. */
    OptionalDouble progress() {
        return planned.get() == 0 ? OptionalDouble.empty() : OptionalDouble.of(reached.doubleValue() / planned.get());
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public void planned(long bytes) {
        reached.set(0);
        planned.set(bytes);
    }

    @Override
    public void reached(long bytes) {
        reached.set(bytes);
    }

    @Override
    public void warned(String message) {
        warnings.add(message);
    }
}
