package pibmo.recall.agent.sync;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.FsyncPool;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.imports.Export;
import pibmo.recall.agent.imports.ExportFormat;
import pibmo.recall.agent.imports.TemporaryFile;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootSetup;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/** Runs {@code recall import} once, under the sync's lock. It reads no client's folder, so it never counts as a sync. */
public final class ImportRun {
    /**
     * What the user asked for.
     *
     * @param patience how long to wait for another run
     */
    public record Request(List<Path> paths, List<ExportFormat> formats, boolean dryRun, Duration patience) {}

    private final KnownSources known;
    private final Host host;
    private final Root root;
    private final Request request;
    private final Listener listener;
    private final RunTally tally;
    private ImportReport.Counts counts = ImportReport.Counts.NONE;

    private ImportRun(KnownSources known, Root root, Request request, Listener listener) {
        this.known = known;
        this.host = known.host();
        this.root = root;
        this.request = request;
        this.listener = listener;
        this.tally = new RunTally(listener);
    }

    /** Throws a {@link Failure} if the run cannot start. What goes wrong after that is in the report. */
    public static ImportReport run(KnownSources known, Root root, Request request, Listener listener)
            throws DiskException {
        known.host().requireHome();
        for (Path path : request.paths()) {
            if (FileStat.ifPresent(path).isEmpty()) {
                throw new Failure("there is no file or folder " + NameBytes.textOf(path)
                        + ". Correct that path and run the command again; nothing was imported.");
            }
        }
        return new ImportRun(known, root, request, listener).run();
    }

    private ImportReport run() throws DiskException {
        boolean isNew = !root.isInitialised();
        Config config =
                isNew ? RootSetup.plan(known, root, Optional.empty(), false, tally::warn) : ConfigFile.read(root);
        if (!isNew) {
            Owner.admit(host, root, config);
        }
        try (Export export = new Export(request.formats(), TemporaryFile.folderOn(host), tally::fail)) {
            if (!findFiles(export)) {
                return report(false);
            }
            if (request.dryRun()) {
                preview(root.subtree(config.machine()), export);
                return report(isNew);
            }
            boolean created = isNew && RootSetup.create(root, config);
            try (Lock lock = Lock.acquire(root.syncLock(), request.patience(), listener::waitingForLock)) {
                keep(ConfigFile.read(root), export, created);
            }
            return report(created);
        }
    }

    /** A path without conversations is only worth a warning beside others, since a download has such zips too. */
    private boolean findFiles(Export export) {
        List<Path> useless = new ArrayList<>();
        for (Path path : request.paths().stream().distinct().toList()) {
            long failed = tally.unsettled();
            if (!export.add(path) && tally.unsettled() == failed) {
                useless.add(path);
            }
        }
        boolean found =
                !export.conversations().isEmpty() || !export.attachments().isEmpty();
        for (Path path : useless) {
            String problem = NameBytes.textOf(path) + " has no conversations";
            if (found) {
                tally.warn(problem + ", and is left out.");
            } else {
                tally.fail(
                        path,
                        problem + ". Name the export's zip, its folder or its conversations.json. If you were sent a"
                                + " manifest of links, download the zips that it lists, and name those.");
            }
        }
        return found;
    }

    private void preview(Subtree subtree, Export export) throws DiskException {
        try (Catalog catalog = Catalog.forReading(root, new Ledger(subtree), host.clock())) {
            take(
                    export,
                    new Importer.Target(subtree, catalog, ChangeScanner.forgottenIn(root, tally), Optional.empty()));
        }
    }

    private void keep(Config config, Export export, boolean created) throws DiskException {
        if (Owner.admit(host, root, config) == Owner.Standing.OWNS) {
            Owner.record(host, root);
        }
        Subtree subtree = root.subtree(config.machine());
        Ledger ledger = new Ledger(subtree);
        try (Catalog catalog = Catalog.forWriting(root, ledger, host.clock(), tally::warn);
                FsyncPool fsyncs = new FsyncPool(host, root.folder())) {
            Archive archive = Archive.of(host, root, subtree, catalog, fsyncs, tally);
            SyncPass pass = new SyncPass(known, archive, new ProgressMeter(new Listener() {}), false);
            pass.perform(config, (batch, recovery, forgotten, held) -> {
                ledger.prepare(host.clock().instant());
                ImportWriter writer = new ImportWriter(archive, batch, recovery);
                take(export, new Importer.Target(subtree, catalog, forgotten, Optional.of(writer)));
                batch.commit();
            });
            if (tally.outcome() != Outcome.FAILED) {
                if (created) {
                    writeFirstHeartbeat(config, subtree, pass.lastSequence());
                }
                catalog.seal();
            }
        }
    }

    /** It claims no full sync. Without one, every command would report the new archive's heartbeat as damaged. */
    private void writeFirstHeartbeat(Config config, Subtree subtree, long sequence) throws DiskException {
        Instant now = host.clock().instant();
        Heartbeat.after(Optional.empty(), config.machine(), now, Outcome.PARTIAL, Optional.empty(), sequence)
                .write(subtree);
    }

    private void take(Export export, Importer.Target target) {
        counts = new Importer(export, target, tally, listener).run();
    }

    private ImportReport report(boolean created) {
        boolean allFailed = tally.outcome() == Outcome.PARTIAL && counts.equals(ImportReport.Counts.NONE);
        return new ImportReport(
                created,
                counts,
                allFailed ? Outcome.FAILED : tally.outcome(),
                tally.run(host.clock().instant(), Duration.ZERO, false).errors(),
                tally.warnings());
    }
}
