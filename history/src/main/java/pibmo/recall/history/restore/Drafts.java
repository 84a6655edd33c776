package pibmo.recall.history.restore;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RunningHash;

/**
 * Names the files that a restore writes before they get their names, and removes those that an interrupted one left.
 *
 * <p>While a restore writes into a client's folder, a locked marker lies at the folder's top. A marker that is not locked
 * tells the next restore to search that folder. The rules keep all these names out of the archive, and no client reads them.
 */
final class Drafts implements AutoCloseable {
    private static final String PREFIX = ".recall-draft-";
    private static final Pattern NAME = Pattern.compile("\\.recall-draft-(?:[0-9a-f]{12}-)?(\\d{1,18})");
    private static final long OWN_ID = ProcessHandle.current().pid();

    private final Map<Path, OpenFile> markers = new ConcurrentHashMap<>();
    private final Set<Path> written = ConcurrentHashMap.newKeySet();
    private final Set<Path> cleaned = new HashSet<>();
    private final Thread onSignal = new Thread(this::removeOwn);

    Drafts() {
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    /** Removes what interrupted restores left anywhere in a client's folder. */
    void cleanUp(Path top) throws DiskException {
        for (Path entry : cleaned.add(top) ? Disk.listIfFolder(top) : List.<Path>of()) {
            Matcher name = NAME.matcher(String.valueOf(entry.getFileName()));
            if (name.matches() && isAbandoned(entry)) {
                removeBelow(top, "-" + name.group(1));
                Disk.delete(entry);
            }
        }
    }

    /** Removes the drafts of processes that have ended from beside a place. An earlier release left no marker. */
    void cleanUpBeside(Path place) throws DiskException {
        Path folder = Disk.parentOf(place);
        for (Path entry : cleaned.add(folder.resolve(PREFIX)) && Files.isReadable(folder)
                ? Disk.listIfFolder(folder)
                : List.<Path>of()) {
            Matcher name = NAME.matcher(String.valueOf(entry.getFileName()));
            if (name.matches()
                    && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                Disk.delete(entry);
            }
        }
    }

    /** Returns a free path beside the place, in the client's folder {@code top}. */
    Path begin(Path top, Path place) throws DiskException {
        Disk.createFoldersDurably(Disk.parentOf(place));
        if (!markers.containsKey(top)) {
            OpenFile marker = OpenFile.openOrCreate(top.resolve(PREFIX + OWN_ID));
            markers.put(top, marker);
            marker.tryLock();
            Disk.syncFolder(top);
        }
        Path draft = place.resolveSibling(
                PREFIX + RunningHash.digits(NameBytes.encode(NameBytes.textOf(place)), 12) + "-" + OWN_ID);
        Disk.delete(draft);
        written.add(draft);
        return draft;
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onSignal);
        removeOwn();
    }

    private void removeOwn() {
        try {
            for (Path draft : written) {
                Disk.delete(draft);
            }
            for (OpenFile marker : markers.values()) {
                Disk.delete(marker.path());
                marker.close();
            }
        } catch (DiskException e) {
            // The marker stays, so the next restore does it.
        }
    }

    private static boolean isAbandoned(Path marker) throws DiskException {
        try (OpenFile file = OpenFile.extend(marker)) {
            return file.tryLock();
        }
    }

    /** Follows links, since a folder of transcripts may be one. */
    private static void removeBelow(Path top, String ending) throws DiskException {
        List<Path> drafts = new ArrayList<>();
        try {
            Files.walkFileTree(top, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    String name = String.valueOf(file.getFileName());
                    if (name.endsWith(ending)
                            && NAME.matcher(name).matches()
                            && !name.equals(PREFIX + ending.substring(1))) {
                        drafts.add(file);
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException error) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new DiskException("list", top, e);
        }
        for (Path draft : drafts) {
            Disk.delete(draft);
        }
    }
}
