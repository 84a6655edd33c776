package pibmo.recall.installer.process;

import java.time.Duration;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Host;
import pibmo.recall.host.Programs;

/** Runs {@code recall index} in a process of its own, so that neither its memory nor a hung mount can touch the caller. */
public record IndexRun(Host host, Root root) {
    /** Waits for it, and ends it at the limit. The next run goes on where this one was ended. */
    public Programs.Exit await(Duration limit) {
        return new Programs(host).run(ThisProgram.command(arguments()), limit);
    }

    /** Leaves it to run in the background, and tells whether it started. */
    public boolean start() {
        return ThisProgram.startInBackground(arguments());
    }

    private String[] arguments() {
        return new String[] {"index", "--wait", "0", "--root", root.folder().toString()};
    }
}
