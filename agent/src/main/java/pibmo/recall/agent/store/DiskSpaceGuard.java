package pibmo.recall.agent.store;

import java.io.IOException;
import java.nio.file.Path;
import pibmo.recall.agent.disk.ByteSize;
import pibmo.recall.agent.disk.DiskException;

/** Keeps a floor of free space on a disk, for the user's other programs and for the ledger's own lines. */
public final class DiskSpaceGuard {
    /** What a file takes beyond its bytes: the rest of a block, and its lines in the ledger and the database. */
    public static final long OVERHEAD = 4096;

    private static final long MIB = 1024 * 1024;
    private static final long HIGHEST_FLOOR = 512 * MIB;
    private static final int SHARE_OF_DISK = 20;

    /** Others write to the disk too, so one measurement is good for only this much. */
    private static final long MOST_UNMEASURED = 16 * MIB;

    private final Path folder;
    private long allowance;
    private long unrecorded;

    public DiskSpaceGuard(Path folder) {
        this.folder = folder;
    }

    static long floor(long diskSize) {
        return Math.min(HIGHEST_FLOOR, diskSize / SHARE_OF_DISK);
    }

    /** Whether this many bytes fit above the floor. */
    public boolean isFor(long bytes) {
        return bytes <= spare();
    }

    /** Must come before the bytes are written. */
    public synchronized void take(long bytes) throws DiskException {
        if (bytes + OVERHEAD > allowance) {
            long spare = spare() - unrecorded;
            if (bytes + OVERHEAD > spare) {
                throw new DiskException(
                        "add " + ByteSize.format(bytes) + " to",
                        folder,
                        new IOException("No space left on device, beyond the "
                                + ByteSize.format(floor(folder.toFile().getTotalSpace()))
                                + " that Recall leaves free"));
            }
            allowance = Math.min(spare, bytes + OVERHEAD + MOST_UNMEASURED);
        }
        allowance -= bytes + OVERHEAD;
        unrecorded += OVERHEAD / 2;
    }

    /** The ledger and the database have taken the room that was kept for them, so the disk is measured again. */
    public synchronized void recorded() {
        unrecorded = 0;
        allowance = 0;
    }

    /** The free space above the floor. Some mounts cannot tell their size, and then only the write itself can fail. */
    public long spare() {
        long size = folder.toFile().getTotalSpace();
        return size == 0 ? Long.MAX_VALUE : folder.toFile().getUsableSpace() - floor(size);
    }
}
