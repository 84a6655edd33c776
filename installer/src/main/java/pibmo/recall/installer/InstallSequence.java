package pibmo.recall.installer;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.pack.Packing;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootSetup;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.agent.sync.Sync;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.installer.schedule.Scheduler;

/** Runs an install in order: every refusal first, then the program, the first sync, the schedule and its trial. */
public final class InstallSequence {
    private final Installer installer;
    private final Host host;
    private final InstallRequest request;
    private final Root root;
    private final InstallDisplay display;

    public InstallSequence(Installer installer, InstallRequest request, InstallDisplay display) {
        this.installer = installer;
        this.host = installer.host();
        this.request = request;
        this.root = request.root();
        this.display = display;
    }

    /** Installs, and returns how the first sync and consolidation went. That is empty if no sync was made. */
    public Optional<Outcome> run(Distribution program) throws DiskException {
        SyncOptions asked = request.sync();
        boolean isNew = !root.isInitialised();
        boolean forced = guard(isNew);
        Optional<Config> predecessor = isNew ? installer.earlierSettings() : Optional.empty();
        Optional<Path> destination = request.stopConsolidating()
                ? Optional.empty()
                : request.destination().or(installer::earlierDestination);
        destination.ifPresent(display::describeDestination);
        Installation plan = installer.plan(root, destination, packAfter(), request.every(), request.scheduler());
        Optional<Scheduler> chosen = plan.scheduler().on(host);
        List<Scheduler.Unit> units =
                chosen.map(found -> found.units(plan.job(host))).orElse(List.of());
        display.describeSchedule(plan, units);
        chosen.flatMap(Scheduler::obstacle).ifPresent(obstacle -> refuseOrWarn(plan, obstacle));
        SyncOptions dryRun = syncOptions(true, predecessor);
        if (asked.dryRun()) {
            display.showDryRun(dryRun, plan, units);
            return Optional.empty();
        }
        if (isNew && request.asks()) {
            display.confirm(dryRun);
        } else if (!asked.exclusions().isEmpty() || asked.machine().isPresent()) {
            // Whatever the sync would refuse about these is refused before anything is installed.
            Sync.run(Clients.sources(host), root, dryRun, new Listener() {});
        }

        display.placingProgram();
        installer.placeProgram(program);
        display.tell("Installed " + InstalledProgram.of(host).launcher());
        if (!isNew) {
            RootSetup.renew(root, forced);
        }
        return syncAndSchedule(program, plan, chosen, syncOptions(false, predecessor));
    }

    private Optional<Outcome> syncAndSchedule(
            Distribution program, Installation plan, Optional<Scheduler> chosen, SyncOptions options)
            throws DiskException {
        Optional<Outcome> synced = firstSync(options);
        if (request.stopConsolidating()) {
            Optional<Path> earlier = installer.earlierDestination();
            Destinations.update(root, old -> earlier.map(old::without).orElse(old));
        }
        plan.destination()
                .flatMap(folder -> chosen)
                .flatMap(Scheduler::noteOnDestination)
                .ifPresent(display::tell);
        Instant scheduled = host.clock().instant();
        installer.activate(plan);
        if (synced.isPresent()) {
            installer.tidy(program);
        }
        List<Problem> unsent = plan.destination()
                .filter(folder -> synced.isPresent())
                .map(folder -> display.consolidate(folder, options))
                .orElse(List.of());
        Optional<Outcome> outcome =
                synced.map(local -> local == Outcome.OK && !unsent.isEmpty() ? Outcome.PARTIAL : local);
        display.prove(plan, chosen, outcome.equals(Optional.of(Outcome.OK)), scheduled);
        return outcome;
    }

    private Optional<Duration> packAfter() {
        Optional<Duration> age = request.stopPacking()
                ? Optional.empty()
                : request.packAfter().or(() -> Installation.read(host).flatMap(Installation::packAfter));
        if (age.isPresent() && Packing.isShared(root)) {
            throw new Failure("other machines consolidate into " + root.folder() + ", so it stays plain. Install with"
                    + " --no-pack; nothing was written.");
        }
        return age;
    }

    /** Tells whether the root needs force. For a new root the first sync reports the risks, so they are not told twice. */
    private boolean guard(boolean isNew) {
        SyncOptions asked = request.sync();
        if (!isNew) {
            return RootSetup.recheck(Clients.sources(host), root, asked.force(), installer.warn());
        }
        Consumer<String> warn = asked.dryRun() || request.asks() ? installer.warn() : warning -> {};
        return RootSetup.plan(Clients.sources(host), root, asked.machine(), asked.force(), warn)
                .forced();
    }

    private void refuseOrWarn(Installation plan, String obstacle) {
        String message = "cannot use " + plan.scheduler().id() + " here: " + obstacle
                + ". Install from a login session of this user, or choose another with --scheduler.";
        if (!request.sync().dryRun()) {
            throw new Failure(message + " Nothing was written.");
        }
        installer.warn().accept(message);
    }

    /** Syncs, unless another run is at work, which an upgrade must not disturb. */
    private Optional<Outcome> firstSync(SyncOptions options) {
        try {
            return Optional.of(display.sync(options).run().outcome());
        } catch (Failure e) {
            // Going on without the sync would drop the exclusions, which it is the one to save.
            if (e.kind() != Failure.Kind.BUSY || !options.exclusions().isEmpty()) {
                throw e;
            }
            display.tell("Another sync is at work, and is left to finish.");
            return Optional.empty();
        }
    }

    private SyncOptions syncOptions(boolean dryRun, Optional<Config> predecessor) {
        SyncOptions asked = request.sync();
        return new SyncOptions(
                dryRun,
                false,
                asked.force(),
                Optional.empty(),
                asked.machine(),
                asked.exclusions(),
                predecessor,
                asked.patience());
    }
}
