package pibmo.recall.agent.report;

import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.ledger.LedgerFile;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.DiskListing;

/**
 * Measures how far a copy of this machine's subtree is behind the local one.
 *
 * @param changes the ledger's lines that have not arrived, or whose bytes have not
 * @param since when the oldest of them was written
 * @param diverged whether the copy has lines that this machine never wrote
 */
public record Lag(long changes, long bytes, Optional<Instant> since, boolean diverged) {
    /** Reads both ledgers, and no content. With {@code files} it also looks whether each is there and long enough. */
    static Lag of(Subtree local, Subtree copy, Forgotten forgotten, boolean files, Runnable step) throws DiskException {
        copy.refuseLinks();
        Manifest there = Manifest.take(copy, step);
        Map<RelativePath, Long> held = new HashMap<>();
        there.items().forEach(item -> held.put(item.stored(), item.length()));
        if (files) {
            DiskListing listing = DiskListing.scan(copy, true, there.storedPaths(), step);
            held.replaceAll((stored, recorded) ->
                    listing.find(stored).map(found -> found.stat().size()).orElse(-1L));
        }
        List<Instant> behind = new ArrayList<>();
        List<Entry> contradicted = new ArrayList<>();
        Map<RelativePath, Long> lacking = new HashMap<>();
        for (LedgerFile month : new Ledger(local).months()) {
            month.read((entry, line) -> {
                step.run();
                boolean arrived = there.has(entry.sequence());
                if (entry.change().state() instanceof State.Stored stored) {
                    long behindBy = stored.content().length() - held.getOrDefault(stored.path(), -1L);
                    if (forgotten.releases(entry.file(), stored.path())) {
                        arrived = true;
                    } else if (behindBy > 0) {
                        lacking.merge(
                                stored.path(),
                                Math.min(behindBy, stored.content().length()),
                                Math::max);
                        arrived = false;
                    }
                }
                if (!arrived) {
                    behind.add(entry.time());
                }
                if (there.contradicts(entry, line)) {
                    contradicted.add(entry);
                }
            });
        }
        return new Lag(
                behind.size(),
                lacking.values().stream().mapToLong(Long::longValue).sum(),
                behind.stream().findFirst(),
                !contradicted.isEmpty());
    }

    /** Such as "3 changes (12.0 KiB) behind, the oldest from 2 hours ago". */
    public String words(Clock clock) {
        if (diverged) {
            return "written by another machine of the same name";
        }
        return since.map(time -> Formats.count(changes, "change") + " (" + Formats.size(bytes)
                        + ") behind, the oldest from " + Formats.age(time, clock))
                .orElse("up to date");
    }
}
