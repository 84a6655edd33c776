package pibmo.recall.agent.sync;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.root.Subtree;

/** Gives a new version its name: under {@code raw/} if this root can hold that, and under {@code odd/} if not. */
final class StoredNames {
    private static final int LONGEST_NAME = 255;
    private static final int ODD_NAME_TAIL = 80;
    private static final int ODD_DIGITS = 16;

    private final Subtree subtree;
    private final Tally tally;
    private final Set<Path> soundFolders = new HashSet<>();
    private final Set<Path> listed = new HashSet<>();

    StoredNames(Subtree subtree, Tally tally) {
        this.subtree = subtree;
        this.tally = tally;
    }

    static RelativePath own(FileId file) {
        return new RelativePath(Subtree.RAW + "/" + file);
    }

    /** The file that a name under {@code raw/} stands for. Only the ledger knows that for {@code odd/}. */
    static Optional<FileId> owner(RelativePath stored) {
        List<String> names = stored.names();
        if (names.size() < 3 || !names.get(0).equals(Subtree.RAW)) {
            return Optional.empty();
        }
        RelativePath path = new RelativePath(String.join("/", names.subList(2, names.size())));
        return Optional.of(new FileId(
                names.get(1), ForkName.original(path.name()).map(path::withName).orElse(path)));
    }

    /** Renames a staged file into the archive, and returns its stored path. */
    RelativePath place(Path staged, FileId file, Content content, List<Version> siblings) throws DiskException {
        if (siblings.stream().anyMatch(version -> version.stored().text().startsWith(Subtree.ODD + "/"))) {
            return move(staged, oddName(file, content, siblings));
        }
        RelativePath wanted = siblings.isEmpty() ? own(file) : freeForkName(own(file), content, siblings);
        Optional<String> obstacle = obstacle(file, wanted);
        if (obstacle.isEmpty()) {
            try {
                return move(staged, wanted);
            } catch (DiskException e) {
                // File systems refuse a name with all sorts of errors, even "No such file".
                if (e.isDiskTrouble() || e.getCause() instanceof AccessDeniedException) {
                    throw e;
                }
                obstacle = Optional.of("the root's file system says \"" + e.reason() + "\"");
            }
        }
        RelativePath odd = move(staged, oddName(file, content, siblings));
        tally.warn(
                file + " is kept as " + odd + ", since its own path cannot be held: " + obstacle.orElseThrow() + ".");
        return odd;
    }

    private Optional<String> obstacle(FileId file, RelativePath wanted) throws DiskException {
        if (ForkName.original(file.path().name()).isPresent()) {
            return Optional.of("it is named like a fork");
        }
        if (NameBytes.encode(wanted.name()).length > LONGEST_NAME) {
            return Optional.of("the name is too long");
        }
        Path target = subtree.locate(wanted);
        if (Files.isDirectory(target, NOFOLLOW_LINKS)) {
            return Optional.of("a folder of that name was archived earlier");
        }
        if (Files.exists(target, NOFOLLOW_LINKS)) {
            return Optional.of("the root's file system takes it for the name of another file");
        }
        return obstacleIn(Disk.parentOf(target));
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
            return Optional.of("the root's file system takes its folder for another, which is spelled differently");
        }
        soundFolders.add(folder);
        return Optional.empty();
    }

    private RelativePath oddName(FileId file, Content content, List<Version> siblings) {
        String plain = file.path().name().replaceAll("[^A-Za-z0-9._-]|\\.$", "_");
        RelativePath odd = new RelativePath(Subtree.ODD + "/" + file.source() + "/"
                + RunningHash.digits(file.path().bytes(), ODD_DIGITS) + "-"
                + plain.substring(Math.max(0, plain.length() - ODD_NAME_TAIL)));
        return siblings.isEmpty() && isFree(odd, siblings) ? odd : freeForkName(odd, content, siblings);
    }

    private RelativePath freeForkName(RelativePath first, Content content, List<Version> siblings) {
        for (int digits = ForkName.DIGITS; ; digits += 4) {
            RelativePath name =
                    first.withName(ForkName.of(first.name(), content.sha256().substring(0, digits)));
            if (isFree(name, siblings) || digits == content.sha256().length()) {
                return name;
            }
        }
    }

    /** A recorded name stays taken even if its file is missing, so that a repair can put it back. */
    private boolean isFree(RelativePath name, List<Version> siblings) {
        return siblings.stream().noneMatch(version -> version.stored().equals(name))
                && !Files.exists(subtree.locate(name), NOFOLLOW_LINKS);
    }

    private RelativePath move(Path staged, RelativePath stored) throws DiskException {
        Path target = subtree.locate(stored);
        Disk.createFolders(Disk.parentOf(target));
        Disk.rename(staged, target);
        soundFolders.add(Disk.parentOf(target));
        return stored;
    }
}
