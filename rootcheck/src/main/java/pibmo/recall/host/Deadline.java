package pibmo.recall.host;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Bounds the wait for a read that a hung mount could hold for ever. */
public final class Deadline {
    private Deadline() {}

    /** The answer, or nothing if it takes too long. Such a read cannot be interrupted, so it is abandoned. */
    public static <T> Optional<T> within(Duration limit, Supplier<T> question) {
        return whileMoving(limit, () -> 0, question);
    }

    /** For long work: gives up only when {@code progress} has stood still for the whole limit. */
    public static <T> Optional<T> whileMoving(Duration limit, LongSupplier progress, Supplier<T> question) {
        FutureTask<T> answer = new FutureTask<>(question::get);
        Thread asker = new Thread(answer, "deadline");
        asker.setDaemon(true);
        asker.start();
        try {
            return await(answer, limit, progress);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }

    private static <T> Optional<T> await(FutureTask<T> answer, Duration limit, LongSupplier progress)
            throws InterruptedException, ExecutionException {
        while (true) {
            long before = progress.getAsLong();
            try {
                return Optional.of(answer.get(limit.toMillis(), TimeUnit.MILLISECONDS));
            } catch (TimeoutException e) {
                if (progress.getAsLong() == before) {
                    return Optional.empty();
                }
            }
        }
    }
}
