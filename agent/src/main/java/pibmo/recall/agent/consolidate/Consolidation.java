package pibmo.recall.agent.consolidate;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.Inventory;
import pibmo.recall.agent.report.Words;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RunId;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.Shelf;
import pibmo.recall.host.Failure;
import pibmo.recall.host.ShellWord;

/**
 * One consolidation: data, then ledger, then heartbeat.
 *
 * <p>It reads the local subtree without the root's lock, since recorded bytes never change. It waits for the
 * destination without limit, so the caller sets one.
 */
public final class Consolidation {
    /**
     * What a run is asked.
     *
     * @param rescan whether to read every file at the destination
     * @param patience how long to wait for another consolidation
     * @param budget the time after which no further file is begun
     */
    public record Options(boolean rescan, Duration patience, Optional<Duration> budget) {}

    /** Hears of every step, so that silence means a destination that hangs. */
    @FunctionalInterface
    public interface Progress {
        void reached(long bytes, long total);
    }

    private final Destination destination;
    private final Root root;
    private final Clock clock;
    private final Options options;
    private final Progress progress;
    private final Tally tally = new Tally();
    private final long startNanos = System.nanoTime();
    private long done;
    private long total;
    private boolean outOfTime;

    private Consolidation(Destination destination, Options options, Progress progress) {
        this.destination = destination;
        this.root = destination.root();
        this.clock = destination.host().clock();
        this.options = options;
        this.progress = progress;
    }

    /** Whatever goes wrong is in the result. */
    public static Delivery run(Destination destination, Options options, Progress progress) {
        Consolidation run = new Consolidation(destination, options, progress);
        try {
            if (!destination.isTheRootItself()) {
                run.underLock();
            }
        } catch (DiskException e) {
            run.tally.fail(e.path(), e.advice());
        } catch (Failure e) {
            run.tally.fail(destination.shared().folder(), e.getMessage());
        }
        return run.tally.delivery();
    }

    private void underLock() throws DiskException {
        try (Lock lock = Lock.acquire(root.consolidationLock(), options.patience(), this::step)) {
            Config config = ConfigFile.read(root);
            Destinations memory = Destinations.read(root);
            Subtree here = root.subtree(config.machine());
            Subtree there = destination.open(config, memory);
            // Before the ledger, so that it speaks of no line that this run does not know.
            Heartbeat heartbeat = Heartbeat.read(here)
                    .orElseThrow(() -> new Failure(
                            "cannot read " + here.heartbeat() + ", so nothing was sent. Run the sync again."));
            RunId run = Objects.requireNonNullElseGet(heartbeat.run(), () -> RunId.make(clock.instant()));
            Inventory inventory = Inventory.take(here, this::step);
            Receipts receipts = new Receipts(root, there, options.rescan());
            LedgerSender ledger = new LedgerSender(inventory, there, receipts);

            Claim claim = new Claim(root, there, run, memory);
            long lastSequence = Math.max(inventory.lastSequence(), heartbeat.sequence());
            claim.check(inventory, lastSequence, ledger.unknownMonths());
            Destinations.update(root, old -> old.sending(run, new Destinations.Reach(config.machine(), lastSequence)));
            destination.requireMounted();
            Disk.createFoldersInside(destination.shared().folder(), there.folder());
            claim.clearLeftovers();

            Chunks chunks = new Chunks(offset -> progress.reached(Math.min(done + offset, total), total));
            Sender sender = new Sender(here, there, claim, receipts, tally, chunks, destination.host());
            try {
                Set<RelativePath> lacking = sendFiles(inventory, here, there, sender);
                sender.finish(this::step);
                ledger.send(lacking, outOfTime, claim, tally, clock);
                if (outOfTime) {
                    throw new Failure(
                            "the consolidation into " + destination.shared().folder() + " stopped with "
                                    + Words.size(total - done)
                                    + " to go, so as not to hold up the next sync. That one goes on from here, and a manual one has no such limit.");
                }
                heartbeat.write(there);
            } catch (DiskException | Failure e) {
                keepProgress(sender, receipts, claim);
                throw e;
            }
            claim.release();
            receipts.save(true);
        }
    }

    /** Returns the files that could not be sent. Trouble with the destination as a whole ends the run. */
    private Set<RelativePath> sendFiles(Inventory inventory, Subtree here, Subtree there, Sender sender)
            throws DiskException {
        Shelf shelf = Shelf.scan(there, true, inventory.storedPaths(), this::step);
        for (DiskException error : shelf.outOfReach()) {
            if (shelf.hidesAny(error, inventory.storedPaths())) {
                throw error;
            }
        }
        List<Inventory.Item> due = inventory.items().stream()
                .filter(item -> shelf.find(item.stored())
                        .filter(found -> sender.isVouchedFor(item, found))
                        .isEmpty())
                .toList();
        total = due.stream().mapToLong(Inventory.Item::length).sum();
        Set<RelativePath> lacking = new HashSet<>();
        for (Inventory.Item item : due) {
            if (outOfTime) {
                lacking.add(item.stored());
                continue;
            }
            if (!send(item, here.locate(item.stored()), shelf, sender)) {
                lacking.add(item.stored());
            }
            done += item.length();
            step();
            outOfTime = done < total
                    && options.budget()
                            .filter(budget -> System.nanoTime() - startNanos > budget.toNanos())
                            .isPresent();
        }
        return lacking;
    }

    private boolean send(Inventory.Item item, Path local, Shelf shelf, Sender sender) throws DiskException {
        try {
            sender.send(item, shelf.find(item.stored()));
            return true;
        } catch (ChangedWhileRead e) {
            localDamage(local, "is not what the ledger records");
        } catch (DiskException e) {
            if (e.path().equals(local)) {
                localDamage(local, "cannot be read (" + e.reason() + ")");
            } else if (e.isDiskTrouble()) {
                throw e;
            } else {
                destination.requireMounted();
                tally.fail(e.path(), item.stored() + " was not sent: " + e.advice());
            }
        }
        return false;
    }

    private void localDamage(Path local, String what) {
        tally.fail(
                local,
                NameBytes.textOf(local) + " " + what + ", so it was not sent. Run \"recall verify --repair --root "
                        + ShellWord.quote(root.folder()) + "\".");
    }

    private void keepProgress(Sender sender, Receipts receipts, Claim claim) {
        try {
            claim.release();
            sender.finish(this::step);
            receipts.save(false);
        } catch (DiskException e) {
            // The first error is the one to report. The next run reads again what has no receipt.
        }
    }

    private void step() {
        progress.reached(done, total);
    }
}
