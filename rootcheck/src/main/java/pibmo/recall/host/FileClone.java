package pibmo.recall.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** Has the file system make a copy that shares its blocks with the original until either is written. */
public final class FileClone {
    private static final Set<String> TYPES = Set.of("apfs", "btrfs", "xfs");

    // From Linux's fcntl.h and fs.h. Without O_NONBLOCK, a pipe that has taken the file's place would never open.
    private static final int WRITE_ONLY = 1;
    private static final int NONBLOCK_CLOSE_ON_EXEC = 0x80800;
    private static final long FICLONE = 0x40049409L;

    // From macOS's sys/clonefile.h.
    private static final int NOFOLLOW_NOOWNERCOPY = 3;

    private FileClone() {}

    /** Whether the folder's file system is of a kind that can clone. Only trying tells whether this one does. */
    public static boolean isLikelyIn(Host host, Path folder) {
        return Libc.isAtHand()
                && host.kernel()
                        .mounts()
                        .holding(Links.resolve(folder))
                        .filter(mount -> TYPES.contains(mount.type()))
                        .isPresent();
    }

    /** Takes the exact bytes of two paths, and gives the second, an empty file, the content of the first. */
    public static void intoEmptyFile(byte[] from, byte[] to) throws IOException {
        int original = Libc.open(from, NONBLOCK_CLOSE_ON_EXEC);
        try {
            int clone = Libc.open(to, WRITE_ONLY | NONBLOCK_CLOSE_ON_EXEC);
            try {
                Libc.call("ioctl", clone, FICLONE, original);
            } finally {
                Libc.close(clone);
            }
        } finally {
            Libc.close(original);
        }
    }

    /** The same on macOS, where the call creates the file, with the original's mode and times. */
    public static void asNewFile(byte[] from, byte[] to) throws IOException {
        Libc.call("clonefile", Libc.terminated(from), Libc.terminated(to), NOFOLLOW_NOOWNERCOPY);
    }
}
