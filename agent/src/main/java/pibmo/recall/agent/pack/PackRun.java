package pibmo.recall.agent.pack;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.ledger.LedgerFile;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.store.Staging;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/** Holds what packing and unpacking share: their lock, their staging folder, and the count of what they did. */
final class PackRun implements AutoCloseable {
    /** A sync that has the lock is given as long as it may take. */
    private static final Duration SYNC_PATIENCE = Duration.ofHours(2);

    private final Host host;
    private final Root root;
    private final Listener listener;
    private final StoredFiles files;
    private final Lock lock;
    private final Staging staging;
    private final List<Problem> errors = new ArrayList<>();
    private long changed;
    private long freed;

    /** Fails as busy if another such run is still at it after the wait. */
    PackRun(Host host, Root root, Duration patience, Listener listener) throws DiskException {
        Config config = ConfigFile.read(root);
        Owner.admit(host, root, config);
        this.host = host;
        this.root = root;
        this.listener = listener;
        files = StoredFiles.of(root.subtree(config.machine()));
        lock = Lock.acquire(root.packLock(), patience, listener::waitingForLock);
        staging = new Staging(root.packStaging());
    }

    Host host() {
        return host;
    }

    Root root() {
        return root;
    }

    StoredFiles files() {
        return files;
    }

    Staging staging() {
        return staging;
    }

    /** Frees the room that an interrupted run took, and reads the ledger. */
    Manifest begin() throws DiskException {
        if (staging.wasLeftBehind()) {
            staging.begin();
        }
        Manifest manifest = Manifest.take(files.subtree(), () -> {});
        // A sync that is under way may not have synced its last lines yet, and a power cut would take them back.
        for (LedgerFile month : manifest.months()) {
            Disk.syncFile(month.path());
        }
        return manifest;
    }

    Lock lockOutSyncs() throws DiskException {
        return Lock.acquire(root.syncLock(), SYNC_PATIENCE, listener::waitingForLock);
    }

    /** Must be durable before the first packed file is in place, so that an older release never misses one. */
    void markPacked() throws DiskException {
        ConfigFile.update(root, config -> config.withPacked(true));
        // A killed run may have replaced the settings, and not synced their folder.
        Disk.syncFolder(Disk.parentOf(Links.resolve(root.configFile())));
    }

    void count(long saved) {
        changed++;
        freed += saved;
    }

    void fail(Manifest.Item item, String outcome, DiskException error) {
        Problem problem = new Problem(
                NameBytes.textOf(files.subtree().locate(item.stored())),
                item.stored() + " was not " + outcome + ": " + error.advice());
        errors.add(problem);
        listener.failed(problem);
    }

    boolean hasErrors() {
        return !errors.isEmpty();
    }

    PackResult result(Manifest manifest, boolean finished) {
        return new PackResult(changed, freed, finished, Footprint.of(files, manifest.items()), List.copyOf(errors));
    }

    @Override
    public void close() throws DiskException {
        try (Lock held = lock) {
            staging.finish();
        }
    }
}
