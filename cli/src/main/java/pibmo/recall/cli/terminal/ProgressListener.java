package pibmo.recall.cli.terminal;

import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.sync.Listener;

/** Shows the progress and the warnings of long work. */
public class ProgressListener implements Listener, AutoCloseable {
    private final Terminal terminal;
    private final Progress progress;

    public ProgressListener(Terminal terminal, String task) {
        this.terminal = terminal;
        this.progress = new Progress(terminal, task);
    }

    @Override
    public void waitingForLock() {
        terminal.note("Waiting for another run to finish...");
    }

    @Override
    public void planned(long bytes) {
        progress.plan(bytes);
    }

    @Override
    public void reached(long bytes) {
        progress.reach(bytes);
    }

    @Override
    public void warned(String message) {
        terminal.warning(message);
    }

    @Override
    public void failed(Problem problem) {
        terminal.error(problem.message());
    }

    @Override
    public void close() {
        progress.close();
    }
}
