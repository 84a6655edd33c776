package pibmo.recall.agent.consolidate;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RunId;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.DiskListing;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.host.Failure;
import pibmo.recall.host.ShellWord;

/**
 * Runs one consolidation: copies the data, then the ledger, then the heartbeat.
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
    private final ConsolidationTally tally = new ConsolidationTally();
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
    public static ConsolidationResult run(Destination destination, Options options, Progress progress) {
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
        return run.tally.result();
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
            Forgotten.copyInto(
                    root,
                    destination.shared().subtrees().stream()
                            .filter(other -> !other.equals(there))
                            .toList());
            Manifest manifest = Manifest.take(here, this::step);
            VerifiedCache verified = new VerifiedCache(root, there, options.rescan());
            LedgerSender ledger = new LedgerSender(manifest, there, verified);

            Claim claim = new Claim(root, there, run, memory);
            long lastSequence = Math.max(manifest.lastSequence(), heartbeat.sequence());
            claim.check(manifest, lastSequence, ledger.unknownMonths());
            Destinations.update(root, old -> old.sending(run, new Destinations.Reach(config.machine(), lastSequence)));
            destination.requireMounted();
            Disk.createFoldersInside(destination.shared().folder(), there.folder());
            claim.clearLeftovers();

            Chunks chunks = new Chunks(offset -> progress.reached(Math.min(done + offset, total), total));
            Sender sender = new Sender(here, there, claim, verified, tally, chunks, destination.host());
            try {
                Set<RelativePath> lacking = sendFiles(manifest, here, there, sender);
                sender.finish(this::step);
                ledger.send(lacking, outOfTime, claim, tally, clock);
                if (outOfTime) {
                    throw new Failure(
                            "the consolidation into " + destination.shared().folder() + " stopped with "
                                    + Formats.size(total - done)
                                    + " to go, so as not to hold up the next sync. That one goes on from here, and a manual one has no such limit.");
                }
                heartbeat.write(there);
            } catch (DiskException | Failure e) {
                keepProgress(sender, verified, claim);
                throw e;
            }
            claim.release();
            verified.save(true);
        }
    }

    /** Returns the files that could not be sent. Trouble with the destination as a whole ends the run. */
    private Set<RelativePath> sendFiles(Manifest manifest, Subtree here, Subtree there, Sender sender)
            throws DiskException {
        DiskListing listing = DiskListing.scan(there, true, manifest.storedPaths(), this::step);
        for (DiskException error : listing.outOfReach()) {
            if (listing.hidesAny(error, manifest.storedPaths())) {
                throw error;
            }
        }
        Forgotten forgotten = Forgotten.in(root);
        // What is forgotten is sent only to extend a copy that is still there.
        Set<RelativePath> unsent = manifest.items().stream()
                .filter(item -> forgotten.releases(item)
                        && (listing.find(item.stored()).isEmpty()
                                || StoredFiles.of(here).isMissing(item.stored())))
                .map(Manifest.Item::stored)
                .collect(Collectors.toSet());
        List<Manifest.Item> due = manifest.items().stream()
                .filter(item -> !unsent.contains(item.stored()))
                .filter(item -> listing.find(item.stored())
                        .filter(found -> sender.isVouchedFor(item, found))
                        .isEmpty())
                .toList();
        total = due.stream().mapToLong(Manifest.Item::length).sum();
        Set<RelativePath> lacking = new HashSet<>(unsent);
        if (!unsent.isEmpty()) {
            // The ledger there goes on recording a file that the user has removed, but never starts to.
            lacking.removeAll(Manifest.take(there, this::step).storedPaths());
        }
        for (Manifest.Item item : due) {
            if (outOfTime) {
                lacking.add(item.stored());
                continue;
            }
            if (!send(item, here, listing, sender)) {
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

    private boolean send(Manifest.Item item, Subtree here, DiskListing listing, Sender sender) throws DiskException {
        Path local = here.locate(item.stored());
        try {
            sender.send(item, listing.find(item.stored()));
            return true;
        } catch (ChangedWhileRead e) {
            localDamage(local, "is not what the ledger records");
        } catch (DiskException e) {
            if (e.path().startsWith(here.folder())) {
                localDamage(e.path(), "cannot be read (" + e.reason() + ")");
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

    private void keepProgress(Sender sender, VerifiedCache verified, Claim claim) {
        try {
            claim.release();
            sender.finish(this::step);
            verified.save(false);
        } catch (DiskException e) {
            // The first error is the one to report. The next run reads again what has no receipt.
        }
    }

    private void step() {
        progress.reached(done, total);
    }
}
