package pibmo.recall.agent.consolidate;

import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.ledger.LedgerFile;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RunId;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.Staging;
import pibmo.recall.host.Failure;

/**
 * Makes sure that no other machine writes the same subtree, before anything is written to it.
 *
 * <p>A clone has this machine's name, ids and files, so only what it does can tell it apart: it leaves a heartbeat, a
 * staging folder or a ledger line that this root never sent.
 */
final class Claim {
    /** How long another's staging folder counts as in use, for a root that has no runs of its own to compare with. */
    private static final Duration RECENT = Duration.ofHours(1);

    private final Root root;
    private final Subtree there;
    private final RunId run;
    private final Destinations memory;
    private final Optional<RunId> heartbeatFound;
    private final Staging staging;
    private boolean staked;

    Claim(Root root, Subtree there, RunId run, Destinations memory) {
        this.root = root;
        this.there = there;
        this.run = run;
        this.memory = memory;
        this.heartbeatFound = heartbeat();
        this.staging = new Staging(there.staging(run));
    }

    /** Reads the given months of the destination's ledger, and writes nothing. */
    void check(Manifest local, long lastSequence, List<LedgerFile> unknownMonths) throws DiskException {
        for (LedgerFile month : unknownMonths) {
            month.read((entry, line) -> {
                if (local.contradicts(entry, line) || entry.sequence() > lastSequence) {
                    throw rival("its ledger has lines that this archive never wrote", false);
                }
            });
        }
        if (heartbeatFound.filter(memory::isRival).isPresent()) {
            throw rival("its heartbeat is not one that this archive sent", true);
        }
        checkOtherClaims();
    }

    /** Must come before the first write of data. Of two that stake a claim at once, at least one sees the other. */
    void stake() {
        if (staked) {
            return;
        }
        try {
            staging.begin();
            // A run that was killed may have made these folders, and not synced them.
            Disk.syncFoldersAbove(List.of(there.folder()), Disk.parentOf(Disk.parentOf(there.folder())));
            checkOtherClaims();
        } catch (DiskException e) {
            throw e.asFailure();
        }
        if (!heartbeat().equals(heartbeatFound)) {
            throw rival("its heartbeat changed a moment ago", true);
        }
        staked = true;
    }

    Staging staging() {
        return staging;
    }

    /** Frees the room that this root's interrupted runs took. */
    void clearLeftovers() throws DiskException {
        for (RunId other : there.claims()) {
            if (!isRival(other)) {
                new Staging(there.staging(other)).finish();
            }
        }
    }

    void release() throws DiskException {
        if (Files.exists(there.staging(run))) {
            new Staging(there.staging(run)).finish();
        }
    }

    private void checkOtherClaims() throws DiskException {
        if (there.claims().stream().anyMatch(this::isRival)) {
            throw rival("a run that is not this archive's is writing there", true);
        }
    }

    private boolean isRival(RunId other) {
        boolean recent = other.epochSecond() > run.epochSecond() - RECENT.toSeconds();
        return !other.equals(run) && (memory.sent().isEmpty() ? recent : memory.isRival(other));
    }

    private Optional<RunId> heartbeat() {
        try {
            return Heartbeat.readUnlessWithheld(there).map(Heartbeat::run);
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    private Failure rival(String sign, boolean canClaim) {
        return new Failure("another machine writes " + there.folder() + ": " + sign
                + ". That happens with a cloned VM, a"
                + " copied home, a reused name, or an archive put back from a backup. Nothing was sent."
                + (canClaim ? " If the other is gone for good, run \"" + Owner.command(root, "claim") + "\"." : "")
                + " To give this machine a new name, run \"" + Owner.command(root, "rename") + "\".");
    }
}
