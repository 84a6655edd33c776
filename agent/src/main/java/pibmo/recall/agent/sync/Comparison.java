package pibmo.recall.agent.sync;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.agent.sync.Decision.Match;
import pibmo.recall.agent.sync.Decision.Relation;

/**
 * Compares a file's content with its stored versions, in one pass over every byte.
 *
 * @param prefixHash the hash at the end of the longest version that is a prefix of the content, for an append to carry on
 * @param unreadable why longer versions could not be compared, so that a fork may repeat what they hold
 */
record Comparison(Content content, Decision decision, RunningHash prefixHash, List<String> unreadable) {
    static Comparison of(OpenFile source, long length, List<Version> versions, Subtree subtree, Chunks chunks)
            throws DiskException, ChangedWhileRead {
        List<Match> matches = new ArrayList<>();
        RunningHash hash = new RunningHash();
        RunningHash prefixHash = hash.copy();
        List<Version> shortestFirst = versions.stream()
                .filter(version -> version.length() <= length)
                .sorted(Comparator.comparingLong(Version::length))
                .toList();
        for (Version version : shortestFirst) {
            chunks.hashOn(source, hash, version.length());
            if (hash.content().equals(version.content())) {
                prefixHash = hash.copy();
                matches.add(
                        new Match(version, version.length() == length ? Relation.EQUAL : Relation.VERSION_IS_PREFIX));
            } else {
                matches.add(new Match(version, Relation.DIVERGED));
            }
        }
        chunks.hashOn(source, hash, length);
        Content content = hash.content();
        // The ledger has no hash for the middle of a version, so only the longer ones need to be opened.
        boolean settled = matches.stream().anyMatch(match -> match.relation() != Relation.DIVERGED);
        List<String> unreadable = new ArrayList<>();
        for (Version version : versions) {
            if (version.length() > length && !settled) {
                settled = begins(StoredFiles.of(subtree), version, source, content, chunks, unreadable);
                matches.add(new Match(version, settled ? Relation.SOURCE_IS_PREFIX : Relation.DIVERGED));
            }
        }
        return new Comparison(content, Decision.of(matches), prefixHash, unreadable);
    }

    /** A version that cannot be read is taken to hold nothing, so that the content is kept afresh. */
    private static boolean begins(
            StoredFiles files,
            Version version,
            OpenFile source,
            Content content,
            Chunks chunks,
            List<String> unreadable)
            throws DiskException {
        try (FileBytes stored = files.open(version.stored())) {
            if (stored.size() < version.length()) {
                unreadable.add(NameBytes.textOf(stored.path()) + " is shorter than the ledger records");
            }
            // Comparing stops at the first difference. The hash shows that the source held still meanwhile.
            return chunks.agree(source, stored, content.length()) && chunks.startsWith(stored, content);
        } catch (DiskException e) {
            if (e.path().equals(source.path())) {
                throw e;
            }
            unreadable.add(e.getMessage());
            return false;
        }
    }
}
