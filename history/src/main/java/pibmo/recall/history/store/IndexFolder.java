package pibmo.recall.history.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.apache.lucene.store.ByteBuffersDataInput;
import org.apache.lucene.store.ByteBuffersIndexInput;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.NoLockFactory;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/** Says where a root's index lies, and opens, locks and deletes it. */
public record IndexFolder(Path path) {
    private static final String NORMS = ".nvd";

    /** A consolidated root is only read, so its index goes to the user's cache. */
    public static IndexFolder of(Host host, Root root) {
        if (!root.isCopy()) {
            ConfigFile.read(root);
            return in(root);
        }
        String digits =
                RunningHash.digits(Links.resolve(root.folder()).toString().getBytes(UTF_8), 16);
        return new IndexFolder(host.cacheHome().resolve("pibmo/recall/index-" + digits));
    }

    /** That of a local root. */
    public static IndexFolder in(Root root) {
        return new IndexFolder(root.folder().resolve("index"));
    }

    public Lock lock(Duration patience, Runnable waiting) throws DiskException {
        Disk.createFolders(path);
        return Lock.acquire(path.resolve("index.lock"), patience, waiting);
    }

    public boolean exists() {
        return Files.isDirectory(documents());
    }

    /** It must exist. Reading it, unlike mapping it, survives a file that is cut short meanwhile. */
    public Directory open() throws IOException {
        return new NIOFSDirectory(documents(), NoLockFactory.INSTANCE) {
            /** Writing a segment looks up a norm for each posting, which from the file would be a system call each. */
            @Override
            public IndexInput openInput(String name, IOContext context) throws IOException {
                if (!name.endsWith(NORMS)) {
                    return super.openInput(name, context);
                }
                ByteBuffer norms =
                        ByteBuffer.wrap(Files.readAllBytes(documents().resolve(name)));
                return new ByteBuffersIndexInput(new ByteBuffersDataInput(List.of(norms)), name);
            }

            @Override
            public IndexOutput createOutput(String name, IOContext context) throws IOException {
                return ownerOnly(super.createOutput(name, context));
            }

            @Override
            public IndexOutput createTempOutput(String prefix, String suffix, IOContext context) throws IOException {
                return ownerOnly(super.createTempOutput(prefix, suffix, context));
            }
        };
    }

    /** Deletes the database in which the first release kept its index. The caller holds the lock. */
    public void deleteFormerIndex() throws DiskException {
        for (String suffix : List.of("", "-wal", "-shm", "-journal")) {
            Disk.delete(path.resolve("search.db" + suffix));
        }
    }

    /** Leaves it empty. The caller holds the lock. */
    public void clear() throws DiskException {
        Disk.createFolders(documents());
        // The commits go first, so that a kill leaves no index rather than a damaged one.
        for (boolean commits : List.of(true, false)) {
            for (Path file : Disk.list(documents())) {
                if (String.valueOf(file.getFileName()).startsWith("segments") == commits) {
                    Disk.delete(file);
                }
            }
        }
    }

    private IndexOutput ownerOnly(IndexOutput file) throws IOException {
        Files.setPosixFilePermissions(
                documents().resolve(file.getName()), PosixFilePermissions.fromString("rw-------"));
        return file;
    }

    private Path documents() {
        return path.resolve("lucene");
    }
}
