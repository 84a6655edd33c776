package pibmo.recall.agent.root;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Journal;

/**
 * Locates the files in one machine's part of a root. It has one writer, and can be verified and restored on its own.
 */
public record Subtree(Path folder) {
    public static final String RAW = "raw";
    public static final String ODD = "odd";

    public static final String PACKED = "packed";
    private static final String STAGING = "staging-";

    /** Whether a ledger may record a file at this path. */
    public static boolean isStoredPath(RelativePath path) {
        return path.text().startsWith(RAW + "/") || path.text().startsWith(ODD + "/");
    }

    public String name() {
        return String.valueOf(folder.getFileName());
    }

    public Path ledger() {
        return folder.resolve("ledger");
    }

    /** Where the journal's entries are stored. */
    public Path journal() {
        return folder.resolve(RAW).resolve(Journal.SOURCE);
    }

    /** Where the packed forms of stored files lie. It has a tree of its own, so that no client's name can clash with one. */
    public Path packed() {
        return folder.resolve(PACKED);
    }

    public Path aside() {
        return folder.resolve("aside");
    }

    public Path heartbeat() {
        return folder.resolve("heartbeat.json");
    }

    public Path locate(RelativePath stored) {
        return stored.in(folder);
    }

    /** Where a run stages files in a copy of the subtree. While it exists, that run has a claim to the copy. */
    public Path staging(RunId run) {
        return folder.resolve(STAGING + run);
    }

    /** The run whose staging folder this is, if it is one. */
    public Optional<RunId> claimIn(Path entry) {
        String name = String.valueOf(entry.getFileName());
        return name.startsWith(STAGING) && folder.equals(entry.getParent())
                ? RunId.parse(name.substring(STAGING.length()))
                : Optional.empty();
    }

    /** The runs that are writing to this copy, or were interrupted. */
    public List<RunId> claims() throws DiskException {
        return FileStat.ifPresent(folder).isEmpty()
                ? List.of()
                : Disk.list(folder).stream()
                        .flatMap(entry -> claimIn(entry).stream())
                        .toList();
    }

    /** Fails if a link stands in for the subtree or its ledger: in a copy, one could lead anywhere. */
    public void refuseLinks() throws DiskException {
        for (Path path : List.of(Disk.parentOf(folder), folder, ledger())) {
            if (Files.isSymbolicLink(path)) {
                throw new DiskException("use", path, new IOException("it is a link, where a folder should be"));
            }
        }
    }
}
