package pibmo.recall.installer;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Pin;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.installer.alarm.FailureStreak;
import pibmo.recall.installer.schedule.Interval;
import pibmo.recall.installer.schedule.Scheduler;
import pibmo.recall.installer.schedule.SchedulerKind;

/**
 * Carries out the steps of {@code install} and {@code uninstall}. Each can be repeated, so an interrupted one is just
 * run again.
 */
public record Installer(Host host, Consumer<String> warn) {
    /** The root to install with when the user names none. */
    public Root proposedRoot() {
        Pin pin = Pin.read(host);
        if (pin instanceof Pin.Trusted trusted) {
            return new Root(trusted.root());
        }
        if (pin instanceof Pin.Untrusted untrusted) {
            warn.accept(untrusted.explanation());
        }
        Optional<Root> installed =
                Installation.read(host).map(Installation::root).map(Root::new);
        // Creating it afresh would fill the bare mount point of an unplugged disk.
        if (installed.filter(root -> !root.isInitialised()).isPresent()) {
            throw new Failure("the archive at " + installed.get().folder() + " is not there. Connect its disk, or start"
                    + " a new one by naming a folder with --root.");
        }
        return installed.orElseGet(() -> RootChoice.defaultRoot(host));
    }

    /** The sources and rules that a new root takes over, so that nothing excluded slips into it. */
    public Optional<Config> earlierSettings() {
        Optional<Root> earlier = Installation.read(host).map(Installation::root).map(Root::new);
        if (earlier.filter(root -> !root.isInitialised()).isPresent()) {
            warn.accept("the exclusions and added sources of the archive at "
                    + earlier.get().folder() + " are gone with it. The new one has only those that you give it.");
            return Optional.empty();
        }
        return earlier.map(ConfigFile::read);
    }

    /** The destination of the last install, which the next one keeps unless it is told otherwise. */
    public Optional<Path> earlierDestination() {
        return Installation.read(host).flatMap(Installation::destination);
    }

    /** Takes the options that were given, and for the others those of the last install. Writes nothing. */
    public Installation plan(
            Root root,
            Optional<Path> destination,
            Optional<Duration> packAfter,
            Optional<Duration> every,
            Optional<SchedulerKind> scheduler) {
        if (Links.overlap(root.folder(), InstalledProgram.of(host).folder())) {
            throw new Failure("cannot keep the archive at " + root.folder() + ": it overlaps the program's own place, "
                    + InstalledProgram.of(host).folder() + ". Name another folder with --root.");
        }
        Optional<Installation> before = Installation.read(host);
        Interval interval = every.map(Interval::atMost)
                .or(() -> before.map(Installation::every))
                .orElse(Interval.HOURLY);
        if (every.filter(wanted -> !wanted.equals(interval.length())).isPresent()) {
            warn.accept("the interval must divide a minute, an hour or a day, so it is " + interval + ".");
        }
        SchedulerKind kind = scheduler
                .or(() -> before.map(Installation::scheduler))
                .orElse(SchedulerKind.AUTO)
                .settle(host);
        // Installing the same schedule again must not make one that has never run look new.
        Instant since = before.filter(
                        old -> old.scheduler() == kind && old.root().equals(root.folder()))
                .map(Installation::installed)
                .orElseGet(host.clock()::instant);
        return new Installation(root.folder(), destination, packAfter, interval, kind, since);
    }

    /** Copies the program to its stable place, and links to it. */
    public void placeProgram(Distribution distribution) throws DiskException {
        InstalledProgram program = InstalledProgram.of(host);
        try (Lock lock = program.lock()) {
            program.update(distribution, host);
            new Shortcuts(host, program).create(warn);
        }
    }

    /** Pins the root, which must exist by now, and puts the schedule in place of any earlier one. */
    public void activate(Installation plan) throws DiskException {
        try (Lock lock = InstalledProgram.of(host).lock()) {
            Optional<Installation> before = Installation.read(host);
            // An earlier install stays whole until the new schedule is in place. A first has none to protect.
            if (before.isEmpty()) {
                record(plan);
            }
            Optional<Scheduler> scheduler = plan.scheduler().on(host);
            if (scheduler.isPresent()) {
                scheduler.get().install(plan.job(host));
            }
            if (before.isPresent()) {
                record(plan);
                retire(before.get(), plan);
            }
        }
    }

    /** Only once no sync that started before the upgrade can still be running. */
    public void tidy(Distribution running) throws DiskException {
        InstalledProgram program = InstalledProgram.of(host);
        try (Lock lock = program.lock()) {
            program.removeOldReleases(running);
        }
    }

    /** Removes what install added, and never an archive. Tells whether there was anything. */
    public boolean uninstall() throws DiskException {
        InstalledProgram program = InstalledProgram.of(host);
        if (!Files.exists(Installation.file(host)) && !Files.exists(program.current(), NOFOLLOW_LINKS)) {
            return false;
        }
        Optional<Installation> installed = Installation.readIfSound(host);
        Path home = host.requireHome();
        if (installed.isPresent()) {
            unschedule(installed.get().scheduler(), warn);

        } else {
            // Without the record any of them may be in use, and most will be absent.
            for (SchedulerKind kind : SchedulerKind.values()) {
                unschedule(kind, warning -> {});
            }
        }
        FailureStreak.eraseAll(host);
        Pin.remove(host, installed.map(Installation::root));
        Disk.delete(Installation.file(host));
        new Shortcuts(host, program).remove();
        program.remove();
        for (Path folder :
                List.of(program.folder(), Disk.parentOf(Installation.file(host)), home.resolve(".local/state/pibmo"))) {
            Folders.deleteEmpty(folder, home);
        }
        return true;
    }

    private void record(Installation plan) throws DiskException {
        Pin.write(host, plan.root()).ifPresent(warn);
        plan.write(host);
    }

    private void retire(Installation old, Installation plan) throws DiskException {
        if (old.scheduler() != plan.scheduler()) {
            unschedule(old.scheduler(), warn);
        }
        if (!Links.same(old.root(), plan.root()) && Files.exists(old.root())) {
            warn.accept("the earlier archive at " + old.root() + " stays as it is, and is no longer kept up to date.");
        }
    }

    /** A scheduler that has itself been removed must not make it impossible to leave. */
    private void unschedule(SchedulerKind kind, Consumer<String> complain) throws DiskException {
        Optional<Scheduler> scheduler = kind.on(host);
        if (scheduler.isPresent()) {
            scheduler.get().uninstall().ifPresent(complain);
        }
    }
}
