package pibmo.recall.cli.terminal;

import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Draws a progress bar, but only on a terminal, and only once the work has proved long. */
public final class Progress implements AutoCloseable {
    private static final Duration QUIET = Duration.ofMillis(500);
    private static final int REFRESH_MILLISECONDS = 200;
    private static final int WIDEST = 100;
    private static final long MIB = 1024 * 1024;

    private final Terminal terminal;
    private final String task;
    private long total;
    private long plannedAt;
    private @Nullable ProgressBar bar;
    private boolean closed;

    public Progress(Terminal terminal, String task) {
        this.task = task;
        this.terminal = terminal;
    }

    void plan(long bytes) {
        total = bytes;
        plannedAt = System.nanoTime();
    }

    /** For work that tells its total as it goes. */
    public void reach(long bytes, long of) {
        if (total != of) {
            plan(of);
        }
        reach(bytes);
    }

    public synchronized void reach(long bytes) {
        if (bar != null) {
            bar.stepTo(bytes);
        } else if (terminal.columns() > 0 && total > 0 && System.nanoTime() - plannedAt > QUIET.toNanos()) {
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setInitialMax(total)
                    .startsFrom(bytes, Duration.ofNanos(System.nanoTime() - plannedAt))
                    .setUnit(" MiB", MIB)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REFRESH_MILLISECONDS)
                    .setConsumer(
                            new DelegatingProgressBarConsumer(this::draw, Math.min(WIDEST, terminal.columns() - 1)))
                    .build();
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        if (bar != null) {
            bar.close();
            bar = null;
        }
        terminal.clearProgress();
    }

    private synchronized void draw(String rendered) {
        if (!closed) {
            terminal.showProgress(rendered);
        }
    }
}
