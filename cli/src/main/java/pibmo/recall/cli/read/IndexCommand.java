package pibmo.recall.cli.read;

import java.time.Duration;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.cli.command.DurationConverter;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.index.Index;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Brings the search index up to date. */
@Command(
        name = "index",
        description =
                "Bring the search index up to date. It is made from the archive alone, and safe to kill or delete.",
        footer = {"", "Example:", "  recall index --rebuild"})
public final class IndexCommand extends ReadingCommand {
    @Option(names = "--rebuild", description = "Start from nothing.")
    private boolean rebuild;

    @Option(
            names = "--wait",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "How long to wait for another run. Default: 10m.")
    private Duration patience = Duration.ofMinutes(10);

    @Override
    protected int run(Invocation invocation, Index index) {
        Index.Health health = index.update(rebuild, patience);
        invocation
                .document()
                .put("conversations", health.conversations())
                .put("turns", health.turns())
                .put("unread_bytes", health.unreadBytes());
        invocation.print("The index has " + Formats.count(health.conversations(), "conversation") + " and "
                + Formats.count(health.turns(), "turn") + ".");
        return health.unreadBytes() == 0 ? ExitCode.DONE : ExitCode.PARTIAL;
    }
}
