package pibmo.recall.cli.setup;

import java.nio.file.Path;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.host.ShellWord;
import pibmo.recall.installer.Installation;
import pibmo.recall.installer.Installer;
import picocli.CommandLine.Command;

/** Disconnects the clients, and removes the schedule and the program. */
@Command(
        name = "uninstall",
        description = "Remove the schedule, the links and the installed program. Never the archive.")
public final class UninstallCommand extends Subcommand {
    @Override
    protected int run(Invocation invocation) throws DiskException {
        Optional<Path> root = Installation.readIfSound(invocation.host()).map(Installation::root);
        // Hooks that run a program which is gone would fail in every conversation.
        Connections connections = new Connections(invocation, false);
        int code = connections.disconnect(connections.recorded());
        boolean removed = new Installer(invocation.host(), invocation.terminal()::warning).uninstall();
        invocation.document().put("removed", removed).put("root", root.orElse(null));
        invocation.print(
                removed
                        ? "Removed the schedule, the links and the program."
                        : "Recall is not installed for this user.");
        root.ifPresent(folder -> {
            invocation.print("The archive stays at " + folder + ", and is no longer kept up to date.");
            invocation.print("To go on with it later, install with --root " + ShellWord.quote(folder));
        });
        return code == ExitCode.DONE ? code : ExitCode.PARTIAL;
    }
}
