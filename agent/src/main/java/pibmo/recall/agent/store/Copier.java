package pibmo.recall.agent.store;

import java.nio.file.Path;
import java.util.Optional;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Cloner;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.disk.SyncGroup;

/**
 * Copies bytes into a subtree in one of two ways: as a new file, or at the end of a file. Both hash what they write.
 *
 * @param cloner absent for a second copy, which must not share its blocks with the first
 */
public record Copier(Staging staging, Chunks chunks, Optional<Cloner> cloner) {
    /** A copy in the staging folder, not yet durable. */
    public record Staged(Path path, Content content) {}

    public Copier(Staging staging, Chunks chunks) {
        this(staging, chunks, Optional.empty());
    }

    /** Copies the first bytes of a file, whatever they are. */
    public Staged stage(FileBytes from, long length) throws DiskException, ChangedWhileRead {
        Path staged = staging.newPath();
        try {
            return new Staged(staged, copy(from, length, staged));
        } catch (DiskException | ChangedWhileRead e) {
            staging.discard(staged);
            throw e;
        }
    }

    /** Copies the first bytes of a file to a new path in the staging folder. After a failure, the caller discards that. */
    public Content copy(FileBytes from, long length, Path staged) throws DiskException, ChangedWhileRead {
        boolean cloned = cloner.isPresent() && cloner.get().tryClone(from.path(), staged);
        staging.space().take(cloned ? 0 : length);
        try (OpenFile out = cloned ? OpenFile.extend(staged) : OpenFile.create(staged)) {
            if (!cloned) {
                return chunks.copy(from, out, new RunningHash(), length);
            }
            // The original may have grown since it was measured.
            out.cutTo(length);
            return chunks.hash(out, length);
        }
    }

    /** Copies content that the file was found to start with. */
    public Path stage(FileBytes from, Content expected) throws DiskException, ChangedWhileRead {
        Staged staged = stage(from, expected.length());
        if (!staged.content().equals(expected)) {
            staging.discard(staged.path());
            throw new ChangedWhileRead();
        }
        return staged.path();
    }

    /** Copies content, which is durable once the group is flushed. */
    public Path stage(FileBytes from, Content expected, SyncGroup group) throws DiskException, ChangedWhileRead {
        Path staged = stage(from, expected);
        group.addFile(staged);
        return staged;
    }

    /** Adds what follows a prefix that both files have. After a failure, the caller takes back what was added. */
    public void extend(FileBytes from, Path to, RunningHash prefix, Content expected)
            throws DiskException, ChangedWhileRead {
        staging.space().take(expected.length() - prefix.length());
        staging.begin();
        try (OpenFile stored = OpenFile.extend(to)) {
            if (!chunks.copy(from, stored, prefix, expected.length()).equals(expected)) {
                throw new ChangedWhileRead();
            }
        }
    }

    /** Cuts off bytes that this run added and will not record. Tells whether that worked. */
    public static boolean takeBack(Path file, long length) {
        try (OpenFile stored = OpenFile.extend(file)) {
            stored.cutTo(length);
            stored.sync();
            return true;
        } catch (DiskException e) {
            return false;
        }
    }
}
