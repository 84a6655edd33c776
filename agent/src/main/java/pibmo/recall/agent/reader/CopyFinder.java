package pibmo.recall.agent.reader;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.DiskListing;
import pibmo.recall.agent.stored.FileCopy;
import pibmo.recall.agent.stored.StoredFiles;

/**
 * Finds a stored file in one subtree. In a copy it may lie under a stand-in name, or under a spelling that some file
 * system on the way has changed, and no link leads out of the subtree.
 */
final class CopyFinder {
    private final Subtree subtree;
    private final StoredFiles files;
    private final Map<Path, Map<String, List<Path>>> listings = new ConcurrentHashMap<>();

    CopyFinder(Subtree subtree, boolean isCopy) {
        this.subtree = subtree;
        this.files = new StoredFiles(subtree, isCopy);
    }

    Subtree subtree() {
        return subtree;
    }

    /** The likeliest first. Other spellings are looked for only if the stream is read that far. */
    Stream<FileCopy> find(RelativePath stored) {
        if (!files.isCopy()) {
            return files.copies(stored);
        }
        Path own = subtree.locate(stored);
        // The stand-in first: where there is one, the file's own path may be its twin's.
        return Stream.concat(
                Stream.concat(plain(Stream.of(subtree.locate(DiskListing.standIn(stored)))), files.copies(stored)),
                plain(Stream.of(stored).flatMap(this::spellingsOf).filter(other -> !other.equals(own))));
    }

    private Stream<FileCopy> plain(Stream<Path> places) {
        return places.filter(files::isFile).map(FileCopy::plain);
    }

    private Stream<Path> spellingsOf(RelativePath stored) {
        List<Path> found = List.of(subtree.folder());
        for (String name : stored.names()) {
            found = found.stream()
                    .flatMap(
                            folder -> listings
                                    .computeIfAbsent(folder, CopyFinder::list)
                                    .getOrDefault(NameBytes.loosen(name), List.of())
                                    .stream())
                    .toList();
        }
        return found.stream();
    }

    private static Map<String, List<Path>> list(Path folder) {
        try {
            return Disk.listIfFolder(folder).stream()
                    .collect(Collectors.groupingBy(
                            entry -> NameBytes.loosen(NameBytes.textOf(requireNonNull(entry.getFileName())))));
        } catch (DiskException e) {
            return Map.of();
        }
    }
}
