package pibmo.recall.agent.store;

import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.SyncGroup;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.Subtree;

/** Puts copies of recorded files in their places in a subtree. What lay there goes to {@code aside/} first. */
public final class FilePlacer {
    /**
     * Where a file went.
     *
     * @param displaced where the bytes that lay there before now are
     * @param obstacle why it has a stand-in name
     */
    public record Filed(RelativePath place, Optional<Path> displaced, Optional<String> obstacle) {}

    private final Subtree subtree;
    private final boolean isCopy;
    private final Copier copier;
    private final SyncGroup group;
    private final Aside aside;
    private final NameCheck names;

    public FilePlacer(Subtree subtree, boolean isCopy, Copier copier, SyncGroup group, Clock clock) {
        this.group = group;
        this.copier = copier;
        this.subtree = subtree;
        this.isCopy = isCopy;
        this.aside = new Aside(subtree, clock);
        this.names = new NameCheck(subtree);
    }

    /** The file is durable once the caller has added the folders above it to the group, and flushed that. */
    public Filed put(FileBytes from, Manifest.Item item, Optional<RelativePath> damaged)
            throws DiskException, ChangedWhileRead {
        RelativePath stored = item.stored();
        Path staged = copier.stage(from, item.content(), group);
        Optional<Path> displaced = Optional.empty();
        if (damaged.isPresent()) {
            // What lies there gives way only to bytes that are durable.
            group.flush();
            displaced = Optional.of(aside.take(subtree.locate(damaged.get()), damaged.get(), "damaged"));
        }
        if (!isCopy) {
            Disk.createFolders(Disk.parentOf(subtree.locate(stored)));
            Disk.rename(staged, subtree.locate(stored));
            return new Filed(stored, displaced, Optional.empty());
        }
        Optional<String> obstacle = names.obstacle(stored);
        // Twice, so that a passing error does not cost a file its name for good.
        for (int attempt = 1; obstacle.isEmpty(); attempt++) {
            try {
                move(staged, stored);
                return new Filed(stored, displaced, Optional.empty());
            } catch (DiskException e) {
                // File systems refuse a name with any other error at all. If the disk is at fault, the stand-in fails
                // too.
                if (e.isFull()) {
                    throw e;
                }
                obstacle = attempt < 2 ? obstacle : Optional.of("the file system says \"" + e.reason() + "\"");
                // A FAT mount loses the file whose new name it refuses.
                copier.staging().discard(staged);
                staged = copier.stage(from, item.content(), group);
            }
        }
        move(staged, DiskListing.standIn(stored));
        return new Filed(DiskListing.standIn(stored), displaced, obstacle);
    }

    private void move(Path staged, RelativePath place) throws DiskException {
        Path target = subtree.locate(place);
        Disk.createFoldersInside(subtree.folder(), Disk.parentOf(target));
        Disk.rename(staged, target);
        names.filed(target);
    }
}
