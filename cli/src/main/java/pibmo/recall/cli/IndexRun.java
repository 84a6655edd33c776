package pibmo.recall.cli;

import java.time.Duration;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Programs;

/** {@code recall index} in a process of its own, so that neither its memory nor a hung mount can touch the caller. */
record IndexRun(Invocation invocation, Root root) {
    /** For {@code sync --index}. The next run goes on where this one was ended, so a failure is only a warning. */
    void await(Duration limit) {
        Programs.Exit exit = new Programs(invocation.host()).run(ThisProgram.command(arguments()), limit);
        boolean fine = exit.succeeded() || exit.status() == ExitCode.BUSY;
        invocation.document().put("indexed", exit.succeeded());
        if (!fine) {
            invocation
                    .terminal()
                    .warning("the search index is not up to date: " + exit.complaint()
                            + ". The archive is not affected.");
        }
    }

    /** For a search that had to scan. Tells whether it started. */
    boolean start() {
        return ThisProgram.startInBackground(arguments());
    }

    private String[] arguments() {
        return new String[] {"index", "--wait", "0", "--root", root.folder().toString()};
    }
}
