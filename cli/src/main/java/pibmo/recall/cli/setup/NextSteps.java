package pibmo.recall.cli.setup;

import java.nio.file.Path;
import java.util.Locale;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.Programs;
import pibmo.recall.installer.connect.ConnectionManager;

/** Ends an install with what the user can do next. */
final class NextSteps {
    private NextSteps() {}

    static void print(Invocation invocation) throws DiskException {
        Host host = invocation.host();
        invocation.print("");
        invocation.print("Next:");
        step(invocation, "recall search WORDS", "find a turn in any conversation");
        step(invocation, "recall serve", "read and search in your browser");
        if (new ConnectionManager(host).connections().isEmpty()) {
            step(
                    invocation,
                    "recall connect --brief",
                    "keep each conversation as it ends, and give the agents your notes");
        }
        step(invocation, "recall doctor", "check that conversations are being kept");
        warnIfNotOnPath(invocation);
    }

    static void warnIfNotOnPath(Invocation invocation) {
        Host host = invocation.host();
        Path bin = host.requireHome().resolve(".local/bin");
        Programs programs = new Programs(host);
        // The .deb has a "recall" of its own in /usr/bin.
        if (programs.find("recall").filter(found -> found.startsWith("/usr")).isEmpty()
                && programs.searchPath().stream().noneMatch(folder -> Links.same(folder, bin))) {
            invocation
                    .terminal()
                    .warning(
                            bin
                                    + " is not on your PATH, so your shell cannot find \"recall\" yet. Run this line, and add it to your shell's profile:");
            invocation.terminal().note("  export PATH=\"$HOME/.local/bin:$PATH\"");
        }
    }

    private static void step(Invocation invocation, String command, String purpose) {
        invocation.print(String.format(Locale.ROOT, "  %-24s%s", command, purpose));
    }
}
