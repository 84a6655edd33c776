package pibmo.recall.agent.store;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.host.Links;

/**
 * Lists the files that lie in a subtree, and matches them with those that a ledger records. Reads folders and stamps,
 * never content.
 *
 * <p>In a copy no link is followed, and a recorded file may lie under a stand-in name, or under a spelling that some
 * file system on the way has changed.
 */
public final class DiskListing {
    private static final String STAND_INS = Subtree.ODD + "/_/";

    /** Anything but a folder, with its path from the subtree. */
    public record Found(RelativePath place, FileStat stat) {
        public boolean holdsAtLeast(long length) {
            return stat.isRegular() && stat.size() >= length;
        }
    }

    private final Subtree subtree;
    private final boolean isCopy;
    private final Runnable step;
    private final Map<RelativePath, Found> unrecorded = new HashMap<>();
    private final Map<RelativePath, Found> recorded = new HashMap<>();
    private final List<DiskException> outOfReach = new ArrayList<>();

    private DiskListing(Subtree subtree, boolean isCopy, Runnable step) {
        this.subtree = subtree;
        this.isCopy = isCopy;
        this.step = step;
    }

    /** Takes the stored paths in the ledger's order, and runs {@code step} for each answer of the file system. */
    public static DiskListing scan(Subtree subtree, boolean isCopy, Collection<RelativePath> stored, Runnable step) {
        DiskListing listing = new DiskListing(subtree, isCopy, step);
        listing.walk(subtree.folder(), "");
        // Stand-ins first: some file systems list every name in lower case, so that a file's twin passes for it.
        boolean hasStandIns = isCopy
                && listing.unrecorded.keySet().stream()
                        .anyMatch(place -> place.text().startsWith(STAND_INS));
        List<RelativePath> unmatched =
                listing.match(hasStandIns ? listing.match(stored, DiskListing::standIn) : stored, path -> path);
        if (isCopy && !unmatched.isEmpty()) {
            Map<String, RelativePath> bySpelling = new HashMap<>();
            listing.unrecorded.keySet().forEach(place -> bySpelling.put(NameBytes.loosen(place.text()), place));
            listing.match(unmatched, path -> bySpelling.getOrDefault(NameBytes.loosen(path.text()), path));
        }
        return listing;
    }

    /** Where a copy keeps a file whose stored path it cannot hold. No source is named {@code _}. */
    public static RelativePath standIn(RelativePath stored) {
        return new RelativePath(STAND_INS + NameCheck.plainName(stored).toLowerCase(Locale.ROOT));
    }

    public Optional<Found> find(RelativePath stored) {
        return Optional.ofNullable(recorded.get(stored));
    }

    /** Whether the file is there, and long enough. */
    public boolean has(State.Stored state) {
        return find(state.path())
                .filter(found -> found.holdsAtLeast(state.content().length()))
                .isPresent();
    }

    /** All else, the ledger and the heartbeat included, but for what is aside or staged. */
    public Collection<Found> unrecorded() {
        return unrecorded.values();
    }

    /** What could not be looked at, so that files there are neither found nor missing. */
    public List<DiskException> outOfReach() {
        return outOfReach;
    }

    /** Whether a place that is out of reach may hold any of these, unlike a folder that a NAS keeps for itself. */
    public boolean hidesAny(DiskException error, Collection<RelativePath> stored) {
        return error.isDiskTrouble()
                || subtree.ledger().startsWith(error.path())
                || stored.stream().anyMatch(path -> subtree.locate(path).startsWith(error.path()));
    }

    private List<RelativePath> match(Collection<RelativePath> stored, UnaryOperator<RelativePath> placeOf) {
        List<RelativePath> unmatched = new ArrayList<>();
        for (RelativePath path : stored) {
            Found found = unrecorded.remove(placeOf.apply(path));
            if (found == null) {
                unmatched.add(path);
            } else {
                recorded.put(path, found);
            }
        }
        return unmatched;
    }

    private void walk(Path folder, String prefix) {
        try {
            for (Path entry : Disk.list(folder)) {
                step.run();
                if (!entry.equals(subtree.aside()) && subtree.claimIn(entry).isEmpty()) {
                    look(entry, prefix + NameBytes.textOf(requireNonNull(entry.getFileName())));
                }
            }
        } catch (DiskException e) {
            note(e);
        }
    }

    private void look(Path entry, String name) {
        try {
            FileStat stat = FileStat.of(entry);
            if (stat.isFolder() || (!isCopy && stat.isLink() && isFolderElsewhere(entry))) {
                walk(entry, name + "/");
            } else {
                RelativePath place = new RelativePath(name);
                unrecorded.put(place, new Found(place, stat));
            }
        } catch (DiskException e) {
            note(e);
        }
    }

    /** A user may move part of the local archive to another disk, and link to it. */
    private boolean isFolderElsewhere(Path link) {
        return Files.isDirectory(link) && !Links.overlap(link, subtree.folder());
    }

    private void note(DiskException error) {
        if (!error.isAbsence()) {
            outOfReach.add(error);
        }
    }
}
