package pibmo.recall.agent.disk;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import pibmo.recall.host.FileClone;
import pibmo.recall.host.Host;
import pibmo.recall.host.Platform;

/** Clones files into a root where its file system can, so that a copy takes neither room nor time. Several threads may use it. */
public final class Cloner {
    private final Host host;
    private final Path root;
    private @Nullable Boolean likely;

    public Cloner(Host host, Path root) {
        this.host = host;
        this.root = root;
    }

    /** Tells whether there now is a private file at {@code to} with the bytes that the other had at some moment. */
    public boolean tryClone(Path from, Path to) throws DiskException {
        if (!isLikely()) {
            return false;
        }
        try {
            if (host.platform() == Platform.MACOS) {
                FileClone.asNewFile(bytesOf(from), bytesOf(to));
                if (!FileStat.of(to).isRegular()) {
                    throw new IOException("it has turned into a link");
                }
                Disk.setPermissions(to, 0600);
            } else {
                OpenFile.create(to).close();
                FileClone.intoEmptyFile(bytesOf(from), bytesOf(to));
            }
            return true;
        } catch (IOException | LinkageError anotherDiskOrNoClones) {
            Disk.delete(to);
            return false;
        }
    }

    private synchronized boolean isLikely() {
        likely = likely == null ? FileClone.isLikelyIn(host, root) : likely;
        return likely;
    }

    private static byte[] bytesOf(Path path) {
        return NameBytes.encode(NameBytes.textOf(path));
    }
}
