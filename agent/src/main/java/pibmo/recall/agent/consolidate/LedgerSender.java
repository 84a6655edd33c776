package pibmo.recall.agent.consolidate;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.ledger.LedgerFile;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.LedgerMerge;

/** Brings the destination's ledger up to date, and reads it only if it or the local one has changed. */
final class LedgerSender {
    private final Subtree there;
    private final VerifiedCache verified;
    private final List<LedgerFile> due = new ArrayList<>();
    private final List<LedgerFile> unknown = new ArrayList<>();

    LedgerSender(Manifest local, Subtree there, VerifiedCache verified) throws DiskException {
        this.there = there;
        this.verified = verified;
        unknown.addAll(new Ledger(there).months());
        for (LedgerFile month : local.months()) {
            Path place = placeOf(month);
            if (FileStat.ifPresent(place)
                    .filter(stat -> verified.vouchFor(place, stat, contentOf(month)))
                    .isPresent()) {
                unknown.removeIf(copy -> copy.path().equals(place));
            } else {
                due.add(month);
            }
        }
    }

    /** The months at the destination that may hold lines of another writer. */
    List<LedgerFile> unknownMonths() {
        return unknown;
    }

    /**
     * Leaves out the lines about files that are lacking, so that this ledger too claims nothing that its disk lacks. If
     * those files will follow soon, it stops at the first such line, so that the rest can be appended.
     */
    void send(Set<RelativePath> lacking, boolean willFollow, Claim claim, ConsolidationTally tally, Clock clock)
            throws DiskException {
        AtomicBoolean stopped = new AtomicBoolean();
        Predicate<Entry> isTrueThere = entry -> {
            boolean lacks = entry.change().state() instanceof State.Stored stored && lacking.contains(stored.path());
            stopped.compareAndSet(false, lacks && willFollow);
            return !lacks && !stopped.get();
        };
        for (LedgerFile month : due) {
            // A sync that is under way may not have synced its last lines yet, and a power cut would take them back.
            Disk.syncFile(month.path());
            claim.stake();
            Path place = placeOf(month);
            new LedgerMerge(there, claim.staging(), clock)
                    .bring(month, isTrueThere)
                    .ifPresent(saved -> tally.setAside(place, saved));
            if (lacking.isEmpty() && Files.exists(place)) {
                verified.issueForWritten(place, contentOf(month));
            }
        }
    }

    private Path placeOf(LedgerFile month) {
        return there.ledger().resolve(month.name());
    }

    /** The local file only grows, so its length says what it holds. */
    private static String contentOf(LedgerFile month) {
        return Long.toString(month.length());
    }
}
