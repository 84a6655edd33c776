package pibmo.recall.agent.sync;

import java.time.Duration;
import java.util.Optional;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FsyncPool;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Runs the sync that follows a hook: keeps the held transcripts and what belongs to them, and leaves the heartbeat
 * alone.
 */
public final class HookRun {
    /** After that, the next sync finds what is held. */
    private static final Duration PATIENCE = Duration.ofHours(1);

    private HookRun() {}

    public static Outcome run(KnownSources known, Root root, Listener listener) throws DiskException {
        Owner.admit(known.host(), root, ConfigFile.read(root));
        Optional<Lock> place = new HookSpool(root).placeInQueue();
        if (place.isEmpty()) {
            return Outcome.OK;
        }
        try (Lock waiting = place.get();
                Lock lock = Lock.acquire(root.syncLock(), PATIENCE, () -> {})) {
            // Before the look into held/, so that whoever found the queue taken is seen.
            waiting.close();
            return keep(known, root, ConfigFile.read(root), listener);
        }
    }

    /** Keeps what is held now, unless another run has the lock for longer than this. Tells whether it did. */
    public static boolean runSoon(KnownSources known, Root root, Duration patience) throws DiskException {
        try (Lock lock = Lock.acquire(root.syncLock(), patience, () -> {})) {
            return keep(known, root, ConfigFile.read(root), new Listener() {}) == Outcome.OK;
        } catch (Failure e) {
            if (e.kind() != Failure.Kind.BUSY) {
                throw e;
            }
            return false;
        }
    }

    private static Outcome keep(KnownSources known, Root root, Config config, Listener listener) throws DiskException {
        Host host = known.host();
        Subtree subtree = root.subtree(config.machine());
        Ledger ledger = new Ledger(subtree);
        RunTally tally = new RunTally(listener);
        try (Catalog catalog = Catalog.forWriting(root, ledger, host.clock(), tally::warn);
                FsyncPool fsyncs = new FsyncPool(host, root.folder())) {
            Archive archive = Archive.of(host, root, subtree, catalog, fsyncs, tally);
            new SyncPass(known, archive, new ProgressMeter(listener), false)
                    .run(
                            config,
                            (held, forgotten) -> new ChangeScanner(
                                            root,
                                            config,
                                            forgotten,
                                            tally,
                                            host.clock().instant())
                                    .walkAround(held, known, catalog));
            if (tally.outcome() != Outcome.FAILED) {
                catalog.seal();
            }
        }
        return tally.outcome();
    }
}
