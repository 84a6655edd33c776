package pibmo.recall.agent.disk;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import pibmo.recall.host.Host;
import pibmo.recall.host.PlainFsync;

/**
 * Makes many files and folders durable together. Nothing in the group is durable before {@link #flush} has returned.
 *
 * <p>On macOS a full sync takes 5 to 18 ms, so each member gets a plain {@code fsync}, and each volume one full sync.
 * Elsewhere a member's own sync is all that it needs. Several threads may add to a group.
 */
public final class SyncGroup {
    private final Optional<PlainFsync> plain;
    private final Set<Path> unflushed = ConcurrentHashMap.newKeySet();

    public SyncGroup(Host host) {
        this.plain = host.kernel().plainFsync();
    }

    public void addFile(Path file) throws DiskException {
        if (plain.isEmpty()) {
            Disk.syncFile(file);
            return;
        }
        Disk.run("sync", file, () -> plain.get().sync(file));
        // Its folder stands for its volume, since the file may have another name by the time of the flush.
        unflushed.add(Disk.parentOf(file));
    }

    public void addFolder(Path folder) throws DiskException {
        if (plain.isEmpty()) {
            Disk.syncFolder(folder);
            return;
        }
        Disk.syncFolder(folder, () -> plain.get().sync(folder));
        unflushed.add(folder);
    }

    /** Adds the folders that lead from {@code top} to each file, since any of them may be new. */
    public void addFoldersAbove(Collection<Path> files, Path top) throws DiskException {
        for (Path folder : Disk.foldersAbove(files, top)) {
            addFolder(folder);
        }
    }

    /** Returns once all that was added before the call is durable. */
    public void flush() throws DiskException {
        Set<Object> volumes = new HashSet<>();
        List<Path> folders = List.copyOf(unflushed);
        for (Path folder : folders) {
            // A staging folder that has been removed since holds nothing to flush.
            if (FileStat.ifPresent(folder).isPresent()
                    && volumes.add(Disk.call("examine", folder, () -> Files.getAttribute(folder, "unix:dev")))) {
                Disk.syncFolder(folder);
            }
        }
        folders.forEach(unflushed::remove);
    }
}
