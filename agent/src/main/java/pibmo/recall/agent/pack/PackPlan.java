package pibmo.recall.agent.pack;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.agent.stored.PackHeader;
import pibmo.recall.agent.stored.StoredFiles;

/**
 * Lists the source files that have a version to pack.
 *
 * @param files the smallest first, so that a full disk gains room before it needs much
 */
record PackPlan(List<Versions> files, Instant unchangedSince, PackLog log) {
    static PackPlan of(Manifest manifest, StoredFiles stored, Forgotten forgotten, Instant unchangedSince, PackLog log)
            throws DiskException {
        PackPlan plan = new PackPlan(new ArrayList<>(), unchangedSince, log);
        Map<Versions, Long> bytes = new HashMap<>();
        for (Manifest.SourceEntry file : manifest.files()) {
            // Every sync and search reads the journal's files as they lie.
            if (!file.last().file().source().equals(Journal.SOURCE)) {
                Versions versions = Versions.of(manifest, file, stored, forgotten);
                long due = lengthOf(plan.due(versions));
                if (due > 0) {
                    plan.files.add(versions);
                    bytes.put(versions, due);
                }
            }
        }
        plan.files.sort(Comparator.comparingLong(versions -> bytes.getOrDefault(versions, 0L)));
        return plan;
    }

    static PackHeader headerOf(Candidate version, Optional<Candidate> base) {
        return new PackHeader(
                version.item().content(),
                base.map(Candidate::item)
                        .map(item -> new PackHeader.Base(item.stored().name(), item.length())));
    }

    /** The latest first. */
    List<Candidate> due(Versions versions) {
        return versions.due(unchangedSince).stream()
                .filter(one -> !log.wasLeft(headerOf(one, versions.baseFor(one))))
                .toList();
    }

    /** The length of all that is to be packed. */
    long length() {
        return files.stream().mapToLong(versions -> lengthOf(due(versions))).sum();
    }

    private static long lengthOf(List<Candidate> versions) {
        return versions.stream().mapToLong(one -> one.item().length()).sum();
    }
}
