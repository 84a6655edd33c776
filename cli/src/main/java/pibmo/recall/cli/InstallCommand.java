package pibmo.recall.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.root.RootSetup;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.agent.sync.Report;
import pibmo.recall.agent.sync.Sync;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.installer.Installation;
import pibmo.recall.installer.InstalledProgram;
import pibmo.recall.installer.Installer;
import pibmo.recall.installer.connect.Connection;
import pibmo.recall.installer.schedule.Scheduler;
import pibmo.recall.installer.schedule.SchedulerKind;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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
final class InstallCommand extends Subcommand {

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

    @Option(names = "--dry-run", description = "Write nothing. Print the unit, and what a sync would keep.")
    private boolean dryRun;

    @Option(names = "--yes", description = "Ask nothing, even on a terminal.")
    private boolean yes;

    @Option(names = "--no-consolidate", description = "Stop consolidating. What is at the destination stays.")
    private boolean noConsolidate;

    @Mixin
    private final RunOptions runOptions = new RunOptions();

    private Optional<Config> predecessor = Optional.empty();

    @Override
    int run(Invocation invocation) throws DiskException {
        Host host = invocation.host();
        host.requireHome();
        Installer installer = new Installer(host, invocation.terminal()::warning);
        Root root = chooseRoot(invocation, installer);
        invocation.document().put("root", root.folder()).put("dry_run", dryRun);
        boolean isNew = !root.isInitialised();
        boolean forced = guard(invocation, root, isNew);
        predecessor = isNew ? installer.earlierSettings() : Optional.empty();
        Optional<Path> destination = destination(host, installer);
        Optional<ConsolidationStep> consolidation =
                destination.map(folder -> new ConsolidationStep(invocation, root, folder));
        consolidation.ifPresent(ConsolidationStep::describe);
        Installation plan =
                installer.plan(root, destination, Optional.ofNullable(every), Optional.ofNullable(scheduler));
        Optional<Scheduler> chosen = plan.scheduler().on(host);
        List<Scheduler.Unit> units =
                chosen.map(found -> found.units(plan.job(host))).orElse(List.of());
        ScheduleReport schedule = new ScheduleReport(invocation, plan);
        schedule.describe(units);
        chosen.flatMap(Scheduler::obstacle).ifPresent(obstacle -> refuseOrWarn(invocation, plan, obstacle));
        if (dryRun) {
            InstallPreview.show(invocation, root, runOptions.forInstall(true, predecessor));
            schedule.printUnits(units);
            return ExitCode.DONE;
        }
        if (isNew && asks(invocation)) {
            confirm(invocation, root);
        } else if (!runOptions.exclusions().isEmpty() || runOptions.machine().isPresent()) {
            // Whatever the sync would refuse about these is refused before anything is installed.
            Sync.run(Clients.sources(host), root, runOptions.forInstall(true, predecessor), new Listener() {});
        }

        invocation.terminal().note("Installing the program, with a Java of its own...");
        installer.placeProgram(ThisProgram.distribution());
        invocation.print("Installed " + InstalledProgram.of(host).launcher());
        if (!isNew) {
            RootSetup.renew(root, forced);
        }
        Optional<Outcome> synced = firstSync(invocation, root);
        if (noConsolidate) {
            forget(root, installer.earlierDestination());
        }
        destination
                .flatMap(folder -> chosen)
                .flatMap(Scheduler::noteOnDestination)
                .ifPresent(invocation::print);
        Instant scheduled = host.clock().instant();
        installer.activate(plan);
        if (synced.isPresent()) {
            installer.tidy(ThisProgram.distribution());
        }
        List<Problem> unsent = consolidation
                .filter(step -> synced.isPresent())
                .map(step -> step.run(runOptions.forInstall(false, predecessor)))
                .orElse(List.of());
        Optional<Outcome> outcome =
                synced.map(local -> local == Outcome.OK && !unsent.isEmpty() ? Outcome.PARTIAL : local);
        schedule.prove(chosen, outcome.equals(Optional.of(Outcome.OK)), scheduled);
        offerToConnect(invocation, root);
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
        } else if (!connections.installed().isEmpty()) {
            invocation.print(
                    "\"recall connect\" has the clients archive each conversation as it ends, and lets them search the archive.");
            String answer = asks(invocation)
                    ? invocation
                            .terminal()
                            .ask("Connect them now? That edits their settings. [y/N]")
                            .orElse("")
                    : "";
            if (!answer.isEmpty() && isYes(answer)) {
                connections.connect(connections.plan(connections.installed(), root, Optional.empty()));
            }
        }
    }

    private Optional<Path> destination(Host host, Installer installer) {
        if (noConsolidate && runOptions.destination(host).isPresent()) {
            throw new Failure(Failure.Kind.USAGE, "give either --consolidate or --no-consolidate.");
        }
        return noConsolidate ? Optional.empty() : runOptions.destination(host).or(installer::earlierDestination);
    }

    private static void forget(Root root, Optional<Path> destination) throws DiskException {
        Destinations.update(root, old -> destination.map(old::without).orElse(old));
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
                .orElseThrow(InstallCommand::declined);
        // A "y" or an "n" is an answer, not a folder of that name.
        if (List.of("n", "no").contains(answer.toLowerCase(Locale.ROOT))) {
            throw new Failure("not installed; nothing was written. Name the folder that you want with --root.");
        }
        return isYes(answer) ? proposed : new Root(invocation.host().path(answer));
    }

    /** Tells whether the root needs force. For a new root the first sync prints the risks, so they are not printed twice. */
    private boolean guard(Invocation invocation, Root root, boolean isNew) {
        if (!isNew) {
            return RootSetup.recheck(
                    Clients.sources(invocation.host()), root, runOptions.force(), invocation.terminal()::warning);
        }
        Consumer<String> warn = dryRun || asks(invocation) ? invocation.terminal()::warning : warning -> {};
        return RootSetup.plan(Clients.sources(invocation.host()), root, runOptions.machine(), runOptions.force(), warn)
                .forced();
    }

    private void refuseOrWarn(Invocation invocation, Installation plan, String obstacle) {
        String message = "cannot use " + plan.scheduler().id() + " here: " + obstacle
                + ". Install from a login session of this user, or choose another with --scheduler.";
        if (!dryRun) {
            throw new Failure(message + " Nothing was written.");
        }
        invocation.terminal().warning(message);
    }

    private void confirm(Invocation invocation, Root root) {
        InstallPreview.show(invocation, root, runOptions.forInstall(true, predecessor));
        invocation.print(
                "Nothing can be taken out of the archive later. To keep something out, install with --exclude.");
        if (!isYes(invocation.terminal().ask("Go on? [Y/n]").orElse("no"))) {
            throw declined();
        }
    }

    /** Nothing if another run is at work, which an upgrade must not disturb. */
    private Optional<Outcome> firstSync(Invocation invocation, Root root) {
        try {
            Report report = SyncDisplay.show(invocation, root, runOptions.forInstall(false, predecessor));
            invocation
                    .document()
                    .put("machine", report.machine())
                    .put("sync", report.run().addTo(new JsonObject()));
            return Optional.of(report.run().outcome());
        } catch (Failure e) {
            // Going on without the sync would drop the exclusions, which it is the one to save.
            if (e.kind() != Failure.Kind.BUSY || !runOptions.exclusions().isEmpty()) {
                throw e;
            }
            invocation.print("Another sync is at work, and is left to finish.");
            return Optional.empty();
        }
    }

    private static boolean isYes(String answer) {
        return List.of("", "y", "yes").contains(answer.toLowerCase(Locale.ROOT));
    }

    private static Failure declined() {
        return new Failure("not installed; nothing was written.");
    }
}
