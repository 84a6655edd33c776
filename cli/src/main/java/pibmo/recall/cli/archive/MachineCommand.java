package pibmo.recall.cli.archive;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.report.Fleet;
import pibmo.recall.agent.report.Machine;
import pibmo.recall.agent.report.Overview;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.MachineName;
import pibmo.recall.agent.root.Naming;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists the archive's machines, and changes their names. */
@Command(
        name = "machine",
        description = "List the machines. Also mark one as retired, or settle which machine a name belongs to.",
        subcommands = {MachineCommand.Retire.class, MachineCommand.Rename.class, MachineCommand.Claim.class},
        footer = {"", "Example:", "  recall machine"})
public final class MachineCommand extends Subcommand {
    @Override
    protected int run(Invocation invocation) {
        Root root = invocation.findRoot(RootChoice.Purpose.READ).root();
        Fleet fleet = root.isCopy() ? Fleet.ofCopy(invocation.host(), root) : fleetOf(root);
        StatusCommand.showFleet(invocation, fleet);
        return ExitCode.DONE;
    }

    private static Fleet fleetOf(Root root) {
        return Fleet.of(new Overview.Local(root, ConfigFile.read(root)), Overview.Depth.LEDGER);
    }

    @Command(name = "retire", description = "Stop warning, on this machine, about another's silence. Its files stay.")
    static final class Retire extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "As \"recall machine\" lists it.")
        private String name = "";

        @Option(names = "--undo", description = "Warn about it again.")
        private boolean undo;

        @Override
        protected int run(Invocation invocation) throws DiskException {
            Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
            Config config = ConfigFile.read(root);
            if (name.equalsIgnoreCase(config.machine())) {
                throw new Failure(
                        name + " is this machine. Retire it on the others, and run \"recall uninstall\" here.");
            }
            Fleet fleet = fleetOf(root);
            boolean outOfSight =
                    fleet.destination().flatMap(Overview::trouble).isPresent() && MachineName.isValid(name);
            if (!config.isRetired(name)
                    && !outOfSight
                    && fleet.machines().stream().map(Machine::name).noneMatch(name::equalsIgnoreCase)) {
                throw new Failure(
                        Failure.Kind.NOT_FOUND, "there is no machine " + name + ". \"recall machine\" lists them.");
            }
            invocation
                    .document()
                    .put(
                            "retired",
                            ConfigFile.update(root, old -> old.retiring(name, !undo))
                                    .retired());
            invocation.print(name
                    + (undo
                            ? " is no longer retired."
                            : " is retired. Its files stay, and its silence is no longer a warning here."));
            return ExitCode.DONE;
        }
    }

    @Command(
            name = "rename",
            description = "Give this machine a new name, as a clone needs. At the destination it gets a new folder.")
    static final class Rename extends Subcommand {
        @Parameters(arity = "0..1", paramLabel = "NAME", description = "Default: the hostname and four random digits.")
        private @Nullable String name;

        @Override
        protected int run(Invocation invocation) throws DiskException {
            if (name != null && !MachineName.isValid(name)) {
                throw new Failure(Failure.Kind.USAGE, "the name " + MachineName.REQUIREMENT + ".");
            }
            Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
            String chosen = new Naming(invocation.host(), root).rename(Optional.ofNullable(name));
            invocation.document().put("machine", chosen);
            invocation.print("This machine is now " + chosen
                    + ". The next consolidation sends its whole archive under that name.");
            return ExitCode.DONE;
        }
    }

    @Command(
            name = "claim",
            description = "Keep the archive's name on this machine, because the one that had it is gone for good.")
    static final class Claim extends Subcommand {
        @Override
        protected int run(Invocation invocation) throws DiskException {
            Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
            new Naming(invocation.host(), root).claim();
            String machine = ConfigFile.read(root).machine();
            invocation.document().put("machine", machine);
            invocation.print("This machine now writes as " + machine + ".");
            return ExitCode.DONE;
        }
    }
}
