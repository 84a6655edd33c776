package pibmo.recall.agent.sync;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.NameCheck;
import pibmo.recall.agent.stored.StoredFiles;

/** Gives a new version its name: under {@code raw/} if this root can hold that, and under {@code odd/} if not. */
final class StoredNames {

    private final Subtree subtree;
    private final RunTally tally;
    private final NameCheck names;
    private final boolean hasPackedFiles;

    StoredNames(Subtree subtree, RunTally tally) {
        this.subtree = subtree;
        this.tally = tally;
        this.names = new NameCheck(subtree);
        this.hasPackedFiles = Files.exists(subtree.packed());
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
        Optional<String> obstacle = ForkName.original(file.path().name()).isPresent()
                ? Optional.of("it is named like one of Recall's own versions")
                : names.obstacle(wanted).or(() -> packedObstacle(wanted));
        if (obstacle.isEmpty()) {
            try {
                return move(staged, wanted);
            } catch (DiskException e) {
                // File systems refuse a name with all sorts of errors, even "No such file".
                if (e.isDiskTrouble() || e.getCause() instanceof AccessDeniedException) {
                    throw e;
                }
                obstacle = Optional.of("the archive's file system says \"" + e.reason() + "\"");
            }
        }
        RelativePath odd = move(staged, oddName(file, content, siblings));
        tally.warn(
                file + " is kept as " + odd + ", since its own path cannot be held: " + obstacle.orElseThrow() + ".");
        return odd;
    }

    /** The plain names of a packed file and of its folders stay taken, so that it can be unpacked. */
    private Optional<String> packedObstacle(RelativePath wanted) {
        List<String> parts = hasPackedFiles ? wanted.names() : List.of();
        return IntStream.range(1, parts.size())
                .mapToObj(last -> new RelativePath(String.join("/", parts.subList(0, last + 1))))
                .filter(path -> !StoredFiles.of(subtree).packedFormsOf(path).isEmpty()
                        || (path.equals(wanted) && Files.isDirectory(path.in(subtree.packed()))))
                .map(path -> "a file that was archived earlier needs the name " + path)
                .findFirst();
    }

    private RelativePath oddName(FileId file, Content content, List<Version> siblings) {
        RelativePath odd = new RelativePath(Subtree.ODD + "/" + file.source() + "/" + NameCheck.plainName(file.path()));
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
        names.filed(target);
        return stored;
    }
}
