package pibmo.recall.agent.pack;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.stored.Form;
import pibmo.recall.agent.stored.PackHeader;
import pibmo.recall.agent.stored.StoredFiles;

/**
 * Holds the versions of one source file, and chooses for each the later version that it becomes a patch on. The version that
 * the source last had is never a patch, so that plain zstd reads it.
 *
 * @param all the oldest first
 */
record Versions(List<Candidate> all) {
    /** Leaves out the versions with forgotten text: the user may remove them, by the paths that were printed. */
    static Versions of(Manifest manifest, Manifest.SourceEntry file, StoredFiles files, Forgotten forgotten)
            throws DiskException {
        Map<String, Candidate> byName = new LinkedHashMap<>();
        for (RelativePath stored : file.versions()) {
            if (!forgotten.releases(manifest.item(stored))) {
                byName.put(stored.text(), new Candidate(manifest.item(stored), file.isCurrent(stored), files));
            }
        }
        for (Candidate one : byName.values()) {
            RelativePath stored = one.item().stored();
            if (one.is(Form.PATCH)) {
                files.headerOf(stored)
                        .flatMap(PackHeader::base)
                        .map(base -> byName.get(stored.withName(base.name()).text()))
                        .ifPresent(one::restsOn);
            }
        }
        return new Versions(List.copyOf(byName.values()));
    }

    /** The versions that packing would shrink, the latest first, since a base's form decides about the versions before it. */
    List<Candidate> due(Instant unchangedSince) {
        List<Candidate> due = new ArrayList<>();
        for (Candidate one : all) {
            if (one.isSettledSince(unchangedSince)
                    && (one.is(Form.PLAIN) || baseFor(one).isPresent())) {
                due.add(0, one);
            }
        }
        return due;
    }

    /** The nearest later version that is a good base or a base already. Nothing if that would make a chain too long. */
    Optional<Candidate> baseFor(Candidate version) {
        List<Candidate> later = all.subList(all.indexOf(version) + 1, all.size());
        if (version.isCurrent() || later.isEmpty()) {
            return Optional.empty();
        }
        Map<Candidate, Integer> heights = heights();
        Candidate base = later.stream()
                .filter(other -> other.isGoodBase() || heights.containsKey(other))
                .findFirst()
                .orElse(later.get(later.size() - 1));
        RelativePath stored = base.item().stored();
        boolean fits = heights.getOrDefault(version, 0) + 1 + base.chain().size() <= StoredFiles.LONGEST_CHAIN
                && !base.chain().contains(version)
                // A header names its base by a plain name in the same folder.
                && version.item().stored().withName(stored.name()).equals(stored)
                && NameBytes.isUtf8(stored.name());
        return Optional.of(base).filter(chosen -> fits);
    }

    /** For each version that is a base, the length of the longest chain of patches on it. */
    private Map<Candidate, Integer> heights() {
        Map<Candidate, Integer> heights = new HashMap<>();
        for (Candidate one : all) {
            List<Candidate> chain = one.chain();
            for (int at = 0; at < chain.size(); at++) {
                heights.merge(chain.get(at), at + 1, Math::max);
            }
        }
        return heights;
    }
}
