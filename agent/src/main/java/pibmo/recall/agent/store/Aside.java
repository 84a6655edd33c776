package pibmo.recall.agent.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.root.Subtree;

/** Saves bytes that must leave a stored file's place, as {@code aside/<time>-<why>/<stored path>}. */
public record Aside(Subtree subtree, Clock clock) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** Moves a durable file there, and returns its new place. */
    public Path take(Path file, RelativePath stored, String why) throws DiskException {
        String occasion = TIME.format(clock.instant()) + "-" + why;
        Path place = stored.in(subtree.aside().resolve(occasion));
        for (int number = 2; Files.exists(place, NOFOLLOW_LINKS); number++) {
            place = stored.in(subtree.aside().resolve(occasion + "-" + number));
        }
        Disk.createFoldersInside(subtree.folder(), Disk.parentOf(place));
        Disk.rename(file, place);
        Disk.syncFoldersAbove(List.of(place), subtree.folder());
        return place;
    }
}
