package pibmo.recall.cli.archive;

import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.pack.PackResult;
import pibmo.recall.agent.pack.Unpacking;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.cli.terminal.ProgressListener;
import pibmo.recall.host.Links;
import pibmo.recall.installer.Installation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Makes every packed file plain again. */
@Command(
        name = "unpack",
        description = "Make every packed file plain again, as it was before \"recall pack\".",
        footer = {"", "Example:", "  recall unpack"})
public final class UnpackCommand extends Subcommand {
    @Mixin
    private final WaitOption wait = new WaitOption();

    @Override
    protected int run(Invocation invocation) throws DiskException {
        Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
        PackResult result;
        try (ProgressListener listener = new ProgressListener(invocation.terminal(), "Unpacking")) {
            result = Unpacking.run(invocation.host(), root, wait.value(), listener);
        }
        result.addTo(invocation.document());
        invocation.print(
                result.files() == 0 && result.errors().isEmpty()
                        ? "Nothing is packed."
                        : "Unpacked " + Formats.count(result.files(), "file") + ".");
        invocation.print("  " + PackStep.describe(result.after()));
        if (Installation.readIfSound(invocation.host())
                .filter(installed -> Links.same(installed.root(), root.folder()))
                .flatMap(Installation::packAfter)
                .isPresent()) {
            invocation
                    .terminal()
                    .warning("the next scheduled run packs again. To stop that, run \"recall install --no-pack\".");
        }
        return result.errors().isEmpty() ? ExitCode.DONE : ExitCode.PARTIAL;
    }
}
