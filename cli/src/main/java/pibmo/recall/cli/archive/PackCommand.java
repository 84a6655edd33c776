package pibmo.recall.cli.archive;

import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.pack.PackResult;
import pibmo.recall.agent.pack.Packing;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Compresses the stored files that have stopped changing. */
@Command(
        name = "pack",
        description = "Compress the stored files that have stopped changing. Every command reads them as before.",
        footer = {
            "",
            "Examples:",
            "  recall pack",
            "  recall pack --older-than 7d",
            "",
            "\"recall du\" tells what packing would save, and \"recall unpack\" undoes it.",
            "\"recall install --pack-after 30d\" has the scheduled runs pack.",
            "An older Recall without this command refuses a packed archive."
        })
public final class PackCommand extends Subcommand {
    @Mixin
    private final AgeOption age = new AgeOption();

    @Mixin
    private final WaitOption wait = new WaitOption();

    @Override
    protected int run(Invocation invocation) throws DiskException {
        Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
        PackResult result =
                new PackStep(invocation, root).run(new Packing.Options(age.value(), wait.value(), Optional.empty()));
        result.addTo(invocation.document());
        return result.errors().isEmpty() ? ExitCode.DONE : ExitCode.PARTIAL;
    }
}
