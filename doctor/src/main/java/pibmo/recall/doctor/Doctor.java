package pibmo.recall.doctor;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.Holding;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.report.Fleet;
import pibmo.recall.agent.report.Overview;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Source;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;
import pibmo.recall.installer.Installation;
import pibmo.recall.installer.alarm.FailureStreak;
import pibmo.recall.installer.schedule.Interval;
import pibmo.recall.installer.schedule.Scheduler;

/** Runs every check. One that fails or hangs becomes a finding, and the others go on where they can. */
public final class Doctor {
    private static final Duration SILENCE = Duration.ofSeconds(5);

    /** Asking a scheduler, or reading a long ledger, may take a while without anything being wrong. */
    private static final Duration LONG_SILENCE = Duration.ofSeconds(30);

    @FunctionalInterface
    private interface Probe<T> {
        T look() throws DiskException;
    }

    private final Host host;
    private final Path launcher;
    private final List<Finding> findings = new ArrayList<>();
    private final List<Path> replicaFolders;
    private final List<Overview> replicas = new ArrayList<>();
    private Optional<Fleet> fleet = Optional.empty();
    private Optional<Destinations> memory = Optional.empty();
    private String disk = "the disk that holds your home, this folder or the archive";

    private Doctor(Host host, Path launcher, List<Path> replicaFolders) {
        this.replicaFolders = replicaFolders;
        this.host = host;
        this.launcher = launcher;
    }

    /** Takes the launcher that is running, for the remedies, and the value of {@code --root}. */
    public static Diagnosis examine(Host host, Path launcher, Optional<String> rootFlag, List<Path> replicas) {
        host.requireHome();
        Doctor doctor = new Doctor(host, launcher, replicas);
        Optional<RootChoice> choice = doctor.examine(rootFlag);
        return new Diagnosis(choice, List.copyOf(doctor.findings), doctor.fleet, List.copyOf(doctor.replicas));
    }

    private Optional<RootChoice> examine(Optional<String> rootFlag) {
        Optional<Installation> installation =
                probe("schedule", SILENCE, () -> Installation.read(host)).flatMap(found -> found);
        Optional<RootChoice> found =
                probe("root", SILENCE, () -> RootChoice.resolve(host, rootFlag, RootChoice.Purpose.READ));
        if (found.isEmpty()) {
            return found;
        }
        // With the pin lost or untrusted, the archive to worry about is still the one that was installed.
        RootChoice choice = installation
                .flatMap(installed -> installed.rootMissedBy(found.get()))
                .map(installed -> new RootChoice(
                        installed, RootChoice.Arm.PINNED, found.get().warning()))
                .orElse(found.get());
        Remedies remedies = Remedies.of(host, launcher, choice.root());
        disk = "the disk that holds " + choice.root().folder();
        Optional<Boolean> isCopy = probe("root", SILENCE, choice.root()::isCopy);
        if (isCopy.orElse(false)) {
            examineCopy(choice.root(), remedies);
        }
        Optional<Config> config = isCopy.filter(copy -> !copy).flatMap(local -> root(choice, remedies));
        choice.warning().ifPresent(warning -> findings.add(Finding.fail("pin", warning, remedies.install())));
        if (config.isPresent()) {
            examine(choice.root(), config.get(), installation, remedies);
        }
        return Optional.of(choice);
    }

    private Optional<Config> root(RootChoice choice, Remedies remedies) {
        Root root = choice.root();

        Optional<Optional<Finding>> obstacle = probe("root", SILENCE, () -> RootChecks.obstacle(root, remedies));
        obstacle.flatMap(found -> found).ifPresent(findings::add);
        Optional<Config> config =
                obstacle.filter(Optional::isEmpty).flatMap(none -> probe("root", SILENCE, () -> settings(root)));
        config.ifPresent(read -> findings.add(Finding.ok(
                "root", root.folder() + " (" + choice.arm().description() + "), machine " + read.machine())));
        return config;
    }

    /** Fails for a source of an unknown client, as a sync would. */
    private Config settings(Root root) {
        KnownSources known = Clients.sources(host);
        Config config = ConfigFile.read(root).withUsualSources(known);
        config.sources().forEach(source -> source.resolve(known));
        return config;
    }

    private void examine(Root root, Config config, Optional<Installation> installation, Remedies remedies) {
        RootChecks rootChecks = new RootChecks(host, root, config, remedies);
        findings.add(rootChecks.placement());
        probe("permissions", SILENCE, rootChecks::permissions).ifPresent(findings::add);

        Optional<ScheduleChecks.Result> schedule = probe(
                "schedule",
                LONG_SILENCE,
                () -> new ScheduleChecks(host, launcher, installation, remedies).run(flaglessRoot()));
        schedule.ifPresent(result -> findings.addAll(result.findings()));
        Optional<String> trigger = schedule.flatMap(ScheduleChecks.Result::trigger);
        HeartbeatCheck heartbeatCheck = probe(
                        "heartbeat", SILENCE, () -> HeartbeatCheck.of(host, root, config, installation))
                .orElseGet(() -> new HeartbeatCheck(Optional.empty(), Optional.empty(), host.clock()));
        findings.add(heartbeatCheck.heartbeat(trigger.orElseGet(remedies::sync)));
        heartbeatCheck
                .scheduledRuns(FailureStreak.read(host, root), trigger.orElseGet(remedies::install))
                .ifPresent(findings::add);

        Subtree subtree = root.subtree(config.machine());
        record Read(List<Finding> findings, List<Holding> holdings) {}
        Optional<Read> read = probe("database", LONG_SILENCE, () -> {
            try (Catalog catalog = Catalog.forReading(root, new Ledger(subtree), host.clock())) {
                return new Read(
                        new CatalogChecks(root, subtree, catalog, heartbeatCheck.interval(), host.clock(), remedies)
                                .run(),
                        catalog.holdings());
            }
        });
        sources(config, read.map(Read::holdings), heartbeatCheck.interval(), remedies);
        read.ifPresent(result -> findings.addAll(result.findings()));
        boolean scheduled =
                heartbeatCheck.heartbeat().map(Heartbeat::lastScheduledSuccess).isPresent();
        probe("index", LONG_SILENCE, () -> IndexChecks.run(host, remedies, scheduled))
                .ifPresent(findings::addAll);
        probe("connect", LONG_SILENCE, () -> ConnectionChecks.run(host, remedies))
                .ifPresent(findings::addAll);
        examineFleet(new Overview.Local(root, config), heartbeatCheck, remedies);
    }

    private void examineFleet(Overview.Local local, HeartbeatCheck heartbeatCheck, Remedies remedies) {
        FleetChecks checks = new FleetChecks(host.clock(), heartbeatCheck.interval(), remedies);
        Optional<Installation> consolidating = heartbeatCheck
                .installation()
                .filter(installed -> installed.destination().isPresent());
        Fleet found = consolidating
                .map(installed -> Fleet.of(local, installed.destination(), Overview.Depth.FILES))
                .orElseGet(() -> Fleet.of(local, Overview.Depth.FILES));
        probe("owner", SILENCE, () -> Owner.standing(host, local.root(), local.config()))
                .flatMap(standing -> checks.owner(standing, found.destination().isPresent()))
                .ifPresent(findings::add);
        Optional<Instant> scheduledSync = consolidating
                .filter(Installation::isScheduled)
                .flatMap(installed -> heartbeatCheck.heartbeat())
                .map(Heartbeat::lastScheduledSuccess);
        memory = probe("destination", SILENCE, () -> Destinations.read(local.root()));
        memory.flatMap(known -> found.destination()
                        .map(overview -> checks.destination(
                                overview,
                                known,
                                local.config().machine(),
                                consolidating.map(Installation::installed),
                                scheduledSync,
                                consolidating.flatMap(this::startCommand))))
                .ifPresent(findings::add);
        machinesAndReplicas(found, Optional.of(local), checks);
    }

    private Optional<String> startCommand(Installation installed) {
        return installed.scheduler().on(host).flatMap(Scheduler::startCommand).map(ShellWord::join);
    }

    /** A consolidated root has no schedule, sources or database to check. */
    private void examineCopy(Root root, Remedies remedies) {
        Fleet found = Fleet.ofCopy(host, root);
        findings.add(found.root()
                .trouble()
                .map(trouble -> Finding.fail(
                        "root", trouble, Remedies.forTrouble(found.root(), Finding.byHand("Check the disk or mount."))))
                .orElseGet(() -> Finding.ok(
                        "root",
                        root.folder() + " is a destination, or a copy of one; \"recall verify\" checks its files")));
        machinesAndReplicas(found, Optional.empty(), new FleetChecks(host.clock(), Interval.HOURLY.length(), remedies));
    }

    private void machinesAndReplicas(Fleet found, Optional<Overview.Local> local, FleetChecks checks) {
        fleet = Optional.of(found);
        Optional<String> own = local.map(known -> known.config().machine());
        found.machines().stream()
                .filter(machine -> !own.equals(Optional.of(machine.name())))
                .map(checks::machine)
                .forEach(findings::add);
        for (Path folder : replicaFolders) {
            Overview replica = Overview.of(folder, local, Overview.Depth.FILES_OF_EVERY_MACHINE);
            replicas.add(replica);
            findings.addAll(checks.replica(replicas.size(), replica, found.machines(), own, memory));
        }
    }

    private void sources(Config config, Optional<List<Holding>> holdings, Duration interval, Remedies remedies) {
        List<Source> sources = config.activeSources(
                Clients.sources(host),
                silent -> findings.add(
                        silence(SourceCheck.idOf(silent), silent.folder().toString())));
        probe("sources", SILENCE, () -> SourceCheck.unremembered(host, config, remedies))
                .ifPresent(findings::addAll);
        Retention retention = new Retention(host, remedies.root());
        for (Source source : sources) {
            SourceCheck check = new SourceCheck(host, source, sources, config, remedies);
            Optional<List<Finding>> walked = Deadline.whileMoving(SILENCE, check::steps, check::run);
            findings.addAll(walked.orElseGet(
                    () -> List.of(silence(SourceCheck.idOf(source), "something in " + source.folder()))));
            List<Holding> held = holdings.orElse(List.of());
            if (holdings.isPresent()
                    && Retention.isKnownFor(source)
                    && (Files.exists(source.folder())
                            || held.stream().anyMatch(one -> one.file().source().equals(source.name())))) {
                probe("retention." + source.name(), SILENCE, () -> retention.judge(source, held, interval))
                        .ifPresent(findings::add);
            }
        }
    }

    private Optional<Path> flaglessRoot() {
        try {
            return Optional.of(RootChoice.resolve(host, Optional.empty(), RootChoice.Purpose.WRITE)
                    .root()
                    .folder());
        } catch (Failure untrustedPin) {
            return Optional.empty();
        }
    }

    /** The probe's answer. Without one, a failed finding says why. */
    private <T> Optional<T> probe(String id, Duration limit, Probe<T> probe) {
        try {
            Optional<T> answer = Deadline.within(limit, () -> {
                try {
                    return probe.look();
                } catch (DiskException e) {
                    throw e.asFailure();
                }
            });
            if (answer.isEmpty()) {
                findings.add(silence(id, disk));
            }
            return answer;
        } catch (Failure e) {
            findings.add(Finding.fail(
                    id,
                    String.join(" ", e.lines()),
                    Finding.byHand("Do as the message says, and run the doctor again.")));
            return Optional.empty();
        }
    }

    private static Finding silence(String id, String what) {
        return Finding.fail(
                id,
                what + " does not answer",
                Finding.byHand("Reconnect or unmount the file system that hangs; \"mount\" lists them."));
    }
}
