package pibmo.recall.agent.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;

/**
 * Manages the folder where new files are written before they get their names. It exists only while a run is writing, so
 * finding it means that the last run was interrupted and may have left unrecorded bytes.
 */
public final class Staging {
    private final Path folder;
    private final boolean leftBehind;
    private final DiskSpaceGuard space;
    private boolean begun;
    private boolean unsettled;
    private long files;

    public Staging(Path folder) {
        this.folder = folder;
        space = new DiskSpaceGuard(Disk.parentOf(folder));
        leftBehind = Files.exists(folder, NOFOLLOW_LINKS);
    }

    public DiskSpaceGuard space() {
        return space;
    }

    public boolean wasLeftBehind() {
        return leftBehind;
    }

    /** Must come before the first write to any stored file. */
    public synchronized void begin() throws DiskException {
        if (!begun) {
            Disk.createFoldersInside(Disk.parentOf(folder), folder);
            Disk.syncFolder(Disk.parentOf(folder));
            empty();
            begun = true;
        }
    }

    public synchronized Path newPath() throws DiskException {
        begin();
        return folder.resolve(Long.toString(++files));
    }

    /** Frees the space at once. If that fails, {@link #finish} tries again. */
    public void discard(Path staged) {
        try {
            Disk.delete(staged);
        } catch (DiskException e) {
            leaveForNextRun();
        }
    }

    /** Something could not be put right, so the next run must look for unrecorded bytes. */
    public synchronized void leaveForNextRun() {
        unsettled = true;
    }

    public synchronized void finish() throws DiskException {
        if (begun || leftBehind) {
            empty();
            if (!unsettled) {
                Disk.delete(folder);
            }
        }
    }

    private void empty() throws DiskException {
        if (!FileStat.of(folder).isFolder()) {
            throw new DiskException("use", folder, new NotDirectoryException(folder.toString()));
        }
        for (Path file : Disk.list(folder)) {
            Disk.delete(file);
        }
    }
}
