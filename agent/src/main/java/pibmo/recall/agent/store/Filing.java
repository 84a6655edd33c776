package pibmo.recall.agent.store;

import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.Inventory;
import pibmo.recall.agent.root.Subtree;

/** Puts copies of recorded files in their places in a subtree. What lay there goes to {@code aside/} first. */
public final class Filing {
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
    private final Aside aside;
    private final NameCheck names;

    public Filing(Subtree subtree, boolean isCopy, Copier copier, Clock clock) {
        this.copier = copier;
        this.subtree = subtree;
        this.isCopy = isCopy;
        this.aside = new Aside(subtree, clock);
        this.names = new NameCheck(subtree);
    }

    /** The data is durable afterwards, and its name once the caller has synced the folders above it. */
    public Filed put(OpenFile from, Inventory.Item item, Optional<RelativePath> damaged)
            throws DiskException, ChangedWhileRead {
        RelativePath stored = item.stored();
        Path staged = copier.stageDurably(from, item.content());
        Optional<Path> displaced = Optional.empty();
        if (damaged.isPresent()) {
            displaced = Optional.of(aside.take(subtree.locate(damaged.get()), damaged.get(), "damaged"));
        }
        if (!isCopy) {
            Disk.createFolders(Disk.parentOf(subtree.locate(stored)));
            Disk.rename(staged, subtree.locate(stored));
            return new Filed(stored, displaced, Optional.empty());
        }
        Optional<String> obstacle = names.obstacle(stored).or(() -> tryToMove(staged, stored));
        if (obstacle.isPresent()) {
            // Staged again, since a FAT mount loses the file whose new name it refuses.
            copier.staging().discard(staged);
            move(copier.stageDurably(from, item.content()), Shelf.standIn(stored));
        }
        return new Filed(obstacle.isPresent() ? Shelf.standIn(stored) : stored, displaced, obstacle);
    }

    /** File systems refuse a name with any error at all. If the disk is at fault, the stand-in fails too. */
    private Optional<String> tryToMove(Path staged, RelativePath place) {
        try {
            move(staged, place);
            return Optional.empty();
        } catch (DiskException e) {
            return Optional.of("the file system says \"" + e.reason() + "\"");
        }
    }

    private void move(Path staged, RelativePath place) throws DiskException {
        Path target = subtree.locate(place);
        Disk.createFoldersInside(subtree.folder(), Disk.parentOf(target));
        Disk.rename(staged, target);
        names.filed(target);
    }
}
