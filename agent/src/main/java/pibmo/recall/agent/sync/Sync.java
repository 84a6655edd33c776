package pibmo.recall.agent.sync;

import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.Refill;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Syncs;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.report.RuleReach;
import pibmo.recall.agent.report.Words;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigEdits;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootSetup;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.source.UserRules;
import pibmo.recall.agent.store.Room;
import pibmo.recall.agent.store.Scrub;
import pibmo.recall.agent.store.Staging;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/** One run of {@code recall sync}, from the guard to the heartbeat. */
public final class Sync {
    private final Host host;
    private final Root root;
    private final SyncOptions options;
    private final Listener listener;
    private final Tally tally;
    private final Meter meter;
    private final Chunks chunks;
    private final Instant started;
    private final long startNanos = System.nanoTime();

    private List<RelativePath> damaged = List.of();

    private Sync(Host host, Root root, SyncOptions options, Listener listener) {
        this.host = host;
        this.root = root;
        this.options = options;
        this.listener = listener;
        this.tally = new Tally(listener);
        this.meter = new Meter(listener);
        this.chunks = new Chunks(meter::reached);
        this.started = host.clock().instant().truncatedTo(ChronoUnit.MILLIS);
    }

    /** Throws a {@link Failure} if the run cannot start. What goes wrong after that is in the report. */
    public static Report run(Host host, Root root, SyncOptions options, Listener listener) {
        host.requireHome();
        try {
            return new Sync(host, root, options, listener).run();
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    private Report run() throws DiskException {
        boolean isNew = !root.isInitialised();
        if (isNew && options.schedule().isPresent()) {
            throw root.absence();
        }
        Config found = isNew ? plan() : ConfigFile.read(root);
        if (!isNew) {
            Owner.admit(host, root, found);
        }
        Config config = amend(found);
        requireExclusionsToMatch(config, found.rules().exclusions());
        if (options.dryRun()) {
            preview(config);
            return report(config, isNew);
        }
        boolean created = isNew && RootSetup.create(root, config);
        try (Lock lock = Lock.acquire(root.syncLock(), options.patience(), listener::waitingForLock)) {
            // Read again: the rules may have changed during the wait.
            Config current = saveAmendments();
            settleOwner(current);
            preserve(current);
            return report(current, created);
        }
    }

    private Config plan() {
        Config fresh = RootSetup.plan(host, root, options.machine(), options.force(), tally::warn);
        return options.predecessor().map(fresh::succeeding).orElse(fresh);
    }

    /** The settings with what this run's options and environment add to them. */
    private Config amend(Config config) {
        if (options.machine().filter(name -> !name.equals(config.machine())).isPresent()) {
            throw new Failure("the archive at " + root.folder() + " already belongs to the machine " + config.machine()
                    + ", and --machine only names a new one. Leave it out.");
        }
        config.unknownFields()
                .names()
                .forEach(name -> tally.warn(
                        root.configFile() + " has a field \"" + name + "\", which means nothing to this Recall."));
        return new ConfigEdits(host, root)
                .addExclusions(config, options.exclusions())
                .rememberingMovedFolders(host, root, tally::warn);
    }

    /** A mistyped pattern would let in, for good, what it was meant to keep out. */
    private void requireExclusionsToMatch(Config config, List<String> known) {
        for (String pattern : options.exclusions()) {
            Config alone = config.withRules(new UserRules(List.of(pattern), List.of()));
            if (!known.contains(pattern)
                    && RuleReach.count(host, root, alone, new Rule(RuleClass.YOUR_EXCLUSION, pattern)) == 0) {
                throw new Failure(List.of(
                        "--exclude " + pattern + " matches nothing in the clients' folders, so nothing was written.",
                        "Patterns match the names that \"recall sync --dry-run\" lists: Claude files the project ~/code/shop under '*-code-shop'.",
                        "For files that do not exist yet, use \"recall config add exclusion\" after the first sync."));
            }
        }
    }

    private Config saveAmendments() {
        try {
            return ConfigFile.update(root, this::amend);
        } catch (DiskException e) {
            tally.fail(root.configFile(), e.advice());
            return amend(ConfigFile.read(root));
        }
    }

    private void settleOwner(Config config) throws DiskException {
        if (Owner.admit(host, root, config) == Owner.Standing.OWNS) {
            try {
                Owner.record(host, root);
            } catch (DiskException e) {
                tally.warn(e.advice());
            }
        }
    }

    private void preview(Config config) throws DiskException {
        Subtree subtree = root.subtree(config.machine());
        try (Catalog catalog = Catalog.forReading(root, new Ledger(subtree), host.clock())) {
            Preview preview = new Preview(subtree, catalog, chunks, tally, options.rescan(), started);
            Survey survey = survey(config, catalog);
            for (SourceFile file : survey.changed()) {
                meter.nextFile(file.size());
                preview.consider(file);
            }
            survey.gone().forEach(gone -> preview.gone(gone.file()));
        }
    }

    private void preserve(Config config) throws DiskException {
        Subtree subtree = root.subtree(config.machine());
        Ledger ledger = new Ledger(subtree);
        try (Catalog catalog = Catalog.forWriting(root, ledger, host.clock(), tally::warn);
                Syncs syncs = new Syncs(root.folder())) {
            Archive archive = new Archive(
                    root, subtree, ledger, catalog, new Staging(root.staging()), syncs, host.clock(), tally);
            Optional<Heartbeat> previous = Heartbeat.read(subtree);
            long taken = lastNumberTaken(archive, previous);
            try {
                pass(config, archive, new Batch(archive, taken));
            } catch (DiskException e) {
                tally.stop(e.path(), e.advice());
            } catch (Failure e) {
                tally.stop(root.folder(), e.getMessage());
            }
            // After a stop the ledger may have lines that the database lacks, so the seal must stay broken.
            boolean whole = tally.outcome() != Outcome.FAILED;
            beat(config, subtree, previous, Math.max(taken, catalog.lastSequence()));
            if (whole && options.schedule().isPresent()) {
                scrub(subtree, catalog);
            }
            catalog.addRun(finishedRun());
            if (whole) {
                catalog.seal();
            }
        }
    }

    /** The numbers of lines that the ledger has lost stay taken, since a copy of it may still have them. */
    private long lastNumberTaken(Archive archive, Optional<Heartbeat> previous) throws DiskException {
        long last = archive.catalog().lastSequence();
        long known = previous.map(Heartbeat::sequence).orElse(0L);
        Refill refill = archive.catalog().refill().orElse(null);
        if (refill == null) {
            return Math.max(last, known);
        }
        // With another name written into the settings, the database spoke of the subtree beside this one.
        boolean renamed =
                Files.notExists(archive.subtree().folder()) && !root.subtrees().isEmpty();
        known = Math.max(
                Math.max(known, renamed ? 0 : refill.formerSequence()),
                Destinations.reachOf(root, archive.subtree().name()));
        if (known > last) {
            tally.warn(archive.subtree().ledger() + " has lost its last " + Words.count(known - last, "line")
                    + ". \"recall verify --repair\" brings them and their files back, if another root has them.");
        }
        return Math.max(last, known);
    }

    private void pass(Config config, Archive archive, Batch batch) throws DiskException {
        List<Source> everySource =
                config.sources().stream().map(source -> source.resolve(host)).toList();
        Recovery recovery = new Recovery(archive, batch, everySource);
        if (archive.staging().wasLeftBehind()) {
            // Frees the room that the interrupted run took.
            archive.staging().begin();
        }
        if (archive.staging().wasLeftBehind() || archive.catalog().refill().isPresent() || options.rescan()) {
            archive.ledger().settle();
            recovery.sweep();
        }
        Keeper keeper = new Keeper(
                archive, batch, chunks, new VersionWriter(archive, batch, chunks, recovery, options.rescan()));
        Survey survey = survey(config, archive.catalog());
        if (!survey.changed().isEmpty()) {
            archive.ledger().prepare(host.clock().instant());
        }
        archive.syncs().expect(host, survey.changed().size());
        // Folder by folder is quickest, but where not all may fit, the order decides what is kept.
        boolean allFits = archive.staging()
                .room()
                .isFor(survey.bytesToRead() + survey.changed().size() * Room.OVERHEAD);
        boolean copiesAhead = allFits && survey.unknown().size() >= Syncs.MANY_FILES;
        try (CopyAhead ahead = new CopyAhead(archive.staging(), copiesAhead ? survey.unknown() : List.of())) {
            for (SourceFile file : allFits ? survey.changed() : inOrderOfNeed(survey, archive)) {
                meter.nextFile(file.size());
                Optional<CopyAhead.Copy> copy = ahead.take(file);
                copy.ifPresent(done -> meter.reached(file.size()));
                keeper.keep(file, copy);
                batch.commitIfFull();
            }
        }
        for (Survey.Gone gone : survey.gone()) {
            if (gone.last().standing().isWaiting()) {
                tally.warn(
                        gone.file()
                                + " vanished while its last state was still waiting to be kept. Only earlier ones are in the archive.");
            }
            keeper.gone(gone.source(), gone.file());
            batch.commitIfFull();
        }
        batch.commit();
        archive.staging().finish();
    }

    /** Transcripts first, and of those what adds least. */
    private static List<SourceFile> inOrderOfNeed(Survey survey, Archive archive) {
        record Need(SourceFile file, long bytes) {}
        return survey.changed().stream()
                .map(file -> new Need(
                        file,
                        file.size()
                                - archive.catalog().versions(FileId.of(file)).stream()
                                        .mapToLong(Version::length)
                                        .filter(length -> length <= file.size())
                                        .max()
                                        .orElse(0)))
                .sorted(Comparator.comparing((Need need) -> need.file().rule().ruleClass() != RuleClass.TRANSCRIPT)
                        .thenComparingLong(Need::bytes))
                .map(Need::file)
                .toList();
    }

    private Survey survey(Config config, Catalog catalog) {
        Survey survey = Survey.take(host, root, config, catalog, options.rescan(), tally);
        listener.planned(survey.bytesToRead());
        return survey;
    }

    private void scrub(Subtree subtree, Catalog catalog) {
        try {
            damaged = Scrub.slice(root, subtree, catalog, started);
        } catch (DiskException e) {
            tally.warn(e.advice());
        }
        damaged.forEach(stored ->
                tally.warn(stored + " is damaged or missing in the archive. Run \"recall verify --repair\"."));
    }

    private void beat(Config config, Subtree subtree, Optional<Heartbeat> previous, long sequence) {
        try {
            Disk.createFoldersDurably(subtree.folder());
            Heartbeat.after(
                            previous,
                            config.machine(),
                            host.clock().instant(),
                            tally.outcome(),
                            options.schedule(),
                            sequence)
                    .write(subtree);
        } catch (DiskException e) {
            tally.fail(subtree.heartbeat(), e.advice());
        }
    }

    private Run finishedRun() {
        return tally.run(
                started,
                Duration.ofNanos(System.nanoTime() - startNanos),
                options.schedule().isPresent());
    }

    private Report report(Config config, boolean created) {
        return new Report(config.machine(), created, finishedRun(), tally.warnings(), damaged);
    }
}
