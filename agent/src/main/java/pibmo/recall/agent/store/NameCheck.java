package pibmo.recall.agent.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.root.Subtree;

/** Tells whether a subtree's file system can hold a new file under exactly the name that is wanted. */
public final class NameCheck {
    private static final int LONGEST_NAME = 255;
    private static final int PLAIN_TAIL = 80;
    private static final int PLAIN_DIGITS = 16;

    private final Subtree subtree;
    private final Set<Path> soundFolders = new HashSet<>();
    private final Set<Path> listed = new HashSet<>();

    public NameCheck(Subtree subtree) {
        this.subtree = subtree;
    }

    /** A name for a path that any file system holds, and that no other path gets. */
    public static String plainName(RelativePath path) {
        String plain = path.name().replaceAll("[^A-Za-z0-9._-]|\\.$", "_");
        return RunningHash.digits(path.bytes(), PLAIN_DIGITS) + "-"
                + plain.substring(Math.max(0, plain.length() - PLAIN_TAIL));
    }

    public static boolean isShortEnough(RelativePath path) {
        return NameBytes.encode(path.name()).length <= LONGEST_NAME;
    }

    /** Why the name cannot be had, as far as that shows without trying. */
    public Optional<String> obstacle(RelativePath wanted) throws DiskException {
        if (!isShortEnough(wanted)) {
            return Optional.of("the name is too long");
        }
        Path target = subtree.locate(wanted);
        if (Files.isDirectory(target, NOFOLLOW_LINKS)) {
            return Optional.of("a folder of that name was archived earlier");
        }
        if (Files.exists(target, NOFOLLOW_LINKS)) {
            return Optional.of("the archive's file system takes it for the name of another file");
        }
        return obstacleIn(Disk.parentOf(target));
    }

    /** Spares the folder of a file that was just put there from being checked again. */
    public void filed(Path file) {
        soundFolders.add(Disk.parentOf(file));
    }

    private Optional<String> obstacleIn(Path folder) throws DiskException {
        if (folder.equals(subtree.folder()) || soundFolders.contains(folder)) {
            return Optional.empty();
        }
        Optional<String> above = obstacleIn(Disk.parentOf(folder));
        if (above.isPresent() || !Files.exists(folder, NOFOLLOW_LINKS)) {
            return above;
        }
        if (!Files.isDirectory(folder)) {
            return Optional.of("a file was archived earlier where it needs a folder");
        }
        // Filed under another spelling, it would be missing from any copy on a file system that tells the two apart.
        if (!listed.contains(folder)) {
            listed.addAll(Disk.list(Disk.parentOf(folder)));
        }
        if (!listed.contains(folder)) {
            return Optional.of("the archive's file system takes its folder for another, which is spelled differently");
        }
        soundFolders.add(folder);
        return Optional.empty();
    }
}
