package pibmo.recall.cli.setup;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.archive.RunOptions;
import pibmo.recall.cli.command.DurationConverter;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.installer.Distribution;
import pibmo.recall.installer.InstallRequest;
import pibmo.recall.installer.InstallSequence;
import pibmo.recall.installer.Installer;
import pibmo.recall.installer.connect.Connection;
import pibmo.recall.installer.schedule.SchedulerKind;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Takes the options of an install, asks for what is missing, and offers to connect the clients. */
@Command(
        name = "install",
        description = "Install the program for this user, sync, and schedule the sync. Run it again to upgrade.",
        footer = {
            "",
            "Options that are not given again keep their values. Examples:",
            "  recall install --dry-run",
            "  recall install --root ~/archive --every 15m",
            "  recall install --consolidate ~/Dropbox/recall"
        })
public final class InstallCommand extends Subcommand {

    @Option(
            names = "--every",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "The time between runs, up to 1d. Default: 1h.")
    private @Nullable Duration every;

    @Option(
            names = "--scheduler",
            paramLabel = "KIND",
            description = "auto (the default), systemd, launchd, cron or none.")
    private @Nullable SchedulerKind scheduler;

    @Option(names = "--dry-run", description = "Write nothing. Print the schedule, and what a sync would keep.")
    private boolean dryRun;

    @Option(names = "--yes", description = "Ask nothing, even on a terminal.")
    private boolean yes;

    @Option(names = "--no-consolidate", description = "Stop consolidating. What is at the destination stays.")
    private boolean noConsolidate;

    @Option(names = "--no-pack", description = "Stop packing in scheduled runs. What is packed stays packed.")
    private boolean noPack;

    @Mixin
    private final RunOptions runOptions = new RunOptions();

    @Override
    protected int run(Invocation invocation) throws DiskException {
        Host host = invocation.host();
        host.requireHome();
        Installer installer = new Installer(host, invocation.terminal()::warning);
        Root root = chooseRoot(invocation, installer);
        invocation.document().put("root", root.folder()).put("dry_run", dryRun);
        Optional<Path> destination = runOptions.destination(host);
        if (noConsolidate && destination.isPresent()) {
            throw new Failure(Failure.Kind.USAGE, "give either --consolidate or --no-consolidate.");
        }
        if (noPack && runOptions.packAfter().isPresent()) {
            throw new Failure(Failure.Kind.USAGE, "give either --pack-after or --no-pack.");
        }
        InstallRequest request = new InstallRequest(
                root,
                destination,
                noConsolidate,
                runOptions.packAfter(),
                noPack,
                Optional.ofNullable(every),
                Optional.ofNullable(scheduler),
                asks(invocation),
                runOptions.forSync(dryRun, false, Optional.empty()));
        Optional<Outcome> outcome = new InstallSequence(
                        installer, request, new TerminalInstallDisplay(invocation, root))
                .run(Distribution.running(top()::completionScript));
        if (!dryRun) {
            offerToConnect(invocation, root);
            NextSteps.print(invocation);
        }
        return outcome.map(ExitCode::of).orElse(ExitCode.DONE);
    }

    /** Clients that are connected follow the program and the root. Any other is connected only on a yes. */
    private void offerToConnect(Invocation invocation, Root root) {
        Connections connections = new Connections(invocation, false);
        List<Connection> known = connections.recorded();
        if (!known.isEmpty()) {
            connections.connect(known.stream()
                    .map(old -> connections.plan(old.client(), old.folder(), root, Optional.empty()))
                    .toList());
        } else if (asks(invocation) && !connections.installed().isEmpty()) {
            invocation.print(
                    "If you connect your agents to Recall, they can search the archive, and each conversation is kept as it ends.");
            String answer = invocation
                    .terminal()
                    .ask("Connect them now? That edits their settings. [y/N]")
                    .orElse("");
            if (!answer.isEmpty() && TerminalInstallDisplay.isYes(answer)) {
                connections.connect(connections.plan(connections.installed(), root, Optional.empty()));
            }
        }
    }

    private boolean asks(Invocation invocation) {
        return !yes && !dryRun && invocation.canAsk();
    }

    private Root chooseRoot(Invocation invocation, Installer installer) {
        Optional<RootChoice> named = RootChoice.named(invocation.host(), invocation.rootFlag());
        if (named.isPresent()) {
            return named.get().root();
        }
        Root proposed = installer.proposedRoot();
        if (!asks(invocation) || proposed.isInitialised()) {
            return proposed;
        }
        String answer = invocation
                .terminal()
                .ask("Keep the archive in [" + proposed.folder() + "]:")
                .orElseThrow(TerminalInstallDisplay::declined);
        // A "y" or an "n" is an answer, not a folder of that name.
        if (List.of("n", "no").contains(answer.toLowerCase(Locale.ROOT))) {
            throw Failure.declined("not installed; nothing was written. Name the folder that you want with --root.");
        }
        return TerminalInstallDisplay.isYes(answer)
                ? proposed
                : new Root(invocation.host().path(answer));
    }
}
