package pibmo.recall.agent.sync;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.IdleRuns;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FsyncPool;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.report.RuleReach;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigEdits;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootSetup;
import pibmo.recall.agent.root.SourceDiscovery;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.source.UnknownFolders;
import pibmo.recall.agent.source.UserRules;
import pibmo.recall.agent.store.Scrub;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;

/** Runs {@code recall sync} once, from the guard to the heartbeat. */
public final class Sync {
    private final KnownSources known;
    private final Host host;
    private final Root root;
    private final SyncOptions options;
    private final Listener listener;
    private final RunTally tally;
    private final ProgressMeter meter;

    private final Instant started;
    private final long startNanos = System.nanoTime();

    private List<RelativePath> damaged = List.of();

    private Sync(KnownSources known, Root root, SyncOptions options, Listener listener) {
        this.known = known;
        this.host = known.host();
        this.root = root;
        this.options = options;
        this.listener = listener;
        this.tally = new RunTally(listener);
        this.meter = new ProgressMeter(listener);

        this.started = host.clock().instant().truncatedTo(ChronoUnit.MILLIS);
    }

    /** Throws a {@link Failure} if the run cannot start. What goes wrong after that is in the report. */
    public static Report run(KnownSources known, Root root, SyncOptions options, Listener listener) {
        known.host().requireHome();
        try {
            return new Sync(known, root, options, listener).run();
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /** Starts to load SQLite on another thread, unless the run will probably not need it. */
    public static void prepare(Root root) {
        Workers.start(() -> {
            if (!Files.exists(IdleRecord.fileIn(root))) {
                Sqlite.load();
            }
        });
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
        config.sources().forEach(source -> source.resolve(known));
        requireExclusionsToMatch(config, found.rules().exclusions());
        Config usual = found.withUsualSources(known);
        config.sources().stream()
                .filter(source -> usual.sourceNamed(source.name()).isEmpty())
                .forEach(source -> listener.found(source.resolve(known)));
        if (options.dryRun()) {
            preview(config);
            return report(config, isNew);
        }
        boolean created = isNew && RootSetup.create(root, config);
        try (Lock lock = Lock.acquire(root.syncLock(), options.patience(), listener::waitingForLock)) {
            // Read again: the rules may have changed during the wait.
            Config current = saveAmendments();
            settleOwner(current);
            IdleRecord idle = new IdleRecord(host, root, current);
            if (options.rescan() || listener.listsFiles() || !finishIfIdle(current, idle)) {
                preserve(current, idle);
            }
            return report(current, created);
        }
    }

    private Config plan() {
        Config fresh = RootSetup.plan(known, root, options.machine(), options.force(), tally::warn);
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
        return new SourceDiscovery(known, root, tally::warn)
                .addTo(new ConfigEdits(known, root).addExclusions(config, options.exclusions()));
    }

    /** A mistyped pattern would let in, for good, what it was meant to keep out. */
    private void requireExclusionsToMatch(Config config, List<String> saved) {
        for (String pattern : options.exclusions()) {
            Config alone = config.withRules(new UserRules(List.of(pattern), List.of()));
            if (!saved.contains(pattern)
                    && RuleReach.count(known, root, alone, new Rule(RuleClass.YOUR_EXCLUSION, pattern)) == 0) {
                throw new Failure(List.of(
                        "--exclude " + pattern + " matches nothing in the clients' folders, so nothing was written.",
                        "Patterns match the names that \"recall sync --dry-run\" lists: a client may file the project ~/code/shop under '*-code-shop'.",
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
            Preview preview =
                    new Preview(subtree, catalog, new Chunks(meter::reached), tally, options.rescan(), started);
            ChangeScanner scan = scan(config, catalog, ChangeScanner.forgottenIn(root, tally), Optional.empty());
            for (SourceFile file : scan.changed()) {
                meter.nextFile(file.size());
                preview.consider(file);
            }
            scan.gone().forEach(gone -> preview.gone(gone.file()));
            warnOfUnknownFolders();
        }
    }

    /** Tells whether nothing has changed since a run that found nothing, so that this one is over. */
    private boolean finishIfIdle(Config config, IdleRecord idle) {
        OptionalLong sequence = idle.replay(options.schedule().isPresent(), tally);
        if (sequence.isEmpty()) {
            return false;
        }
        Subtree subtree = root.subtree(config.machine());
        listener.planned(0);
        beat(config, subtree, Heartbeat.read(subtree), sequence.getAsLong());
        try {
            new IdleRuns(root).add(finishedRun());
        } catch (DiskException e) {
            tally.warn(e.advice());
        }
        return true;
    }

    private void preserve(Config config, IdleRecord idle) throws DiskException {
        idle.discard();
        Subtree subtree = root.subtree(config.machine());
        Ledger ledger = new Ledger(subtree);
        try (Catalog catalog = Catalog.forWriting(root, ledger, host.clock(), tally::warn);
                FsyncPool fsyncs = new FsyncPool(host, root.folder())) {
            Archive archive = Archive.of(host, root, subtree, catalog, fsyncs, tally);
            SyncPass pass = new SyncPass(known, archive, meter, options.rescan());
            pass.run(config, (held, forgotten) -> {
                idle.begin(forgotten);
                return scan(config, catalog, forgotten, Optional.of(idle));
            });
            warnOfUnknownFolders();
            // After a stop the ledger may have lines that the database lacks, so the seal must stay broken.
            boolean whole = tally.outcome() != Outcome.FAILED;
            beat(config, subtree, Heartbeat.read(subtree), pass.lastSequence());
            if (config.packed() && tally.outcome() == Outcome.OK) {
                restoreFolders(subtree);
            }
            if (whole && options.schedule().isPresent()) {
                scrub(subtree, catalog);
            }
            catalog.addRun(finishedRun());
            long sequence = pass.lastSequence();
            Optional<List<Path>> nextToHash = whole && idle.isIdle(tally)
                    ? Optional.of(Scrub.upcoming(root, subtree, catalog))
                    : Optional.empty();
            if (whole) {
                catalog.seal();
            }
            // Sealing may have given a warning.
            nextToHash
                    .filter(files -> tally.warnings().isEmpty())
                    .ifPresent(files -> idle.save(tally, options.schedule().isPresent(), sequence, files));
        }
    }

    /** A missing folder makes a run read every file. That has been done, and no plain or packed file may bring the folder back. */
    private static void restoreFolders(Subtree subtree) throws DiskException {
        Disk.createFolders(subtree.packed());
        for (Path source : Disk.listIfFolder(subtree.packed().resolve(Subtree.RAW))) {
            if (Files.isDirectory(source)) {
                Disk.createFolders(subtree.folder().resolve(subtree.packed().relativize(source)));
            }
        }
    }

    private ChangeScanner scan(Config config, Catalog catalog, Forgotten forgotten, Optional<IdleRecord> idle) {
        ChangeScanner scan = new ChangeScanner(
                        root, config, forgotten, tally, host.clock().instant())
                .walk(known, catalog, options.rescan(), idle);
        listener.planned(scan.bytesToRead());
        tally.watch(scan.changed());
        return scan;
    }

    private void warnOfUnknownFolders() {
        for (UnknownFolders.Large large : tally.largeUnknownFolders(host)) {
            tally.warn((options.dryRun() ? "a sync would take " : "this run took ") + Formats.size(large.bytes())
                    + " from "
                    + large.location() + ", which no rule knows. If that is a program, a model or a cache, keep "
                    + (options.dryRun()
                            ? "it out with: recall sync --exclude "
                            : "its later changes out with: recall config add exclusion ")
                    + ShellWord.quote(large.pattern()) + " --root " + ShellWord.quote(root.folder()));
        }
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
