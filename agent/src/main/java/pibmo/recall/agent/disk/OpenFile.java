package pibmo.recall.agent.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.zip.CRC32C;

/** Wraps an open file so that every error names the file. Never opened through a link in its last name. */
public final class OpenFile implements FileBytes {
    private static final FileAttribute<?> PRIVATE =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

    private final Path path;
    private final FileChannel channel;

    private OpenFile(String step, Path path, Set<OpenOption> options) throws DiskException {
        this.path = path;
        this.channel = Disk.call(step, path, () -> FileChannel.open(path, options, PRIVATE));
    }

    public static OpenFile read(Path path) throws DiskException {
        return new OpenFile("read", path, Set.of(READ, NOFOLLOW_LINKS));
    }

    public static OpenFile create(Path path) throws DiskException {
        return new OpenFile("create", path, Set.of(READ, WRITE, CREATE_NEW));
    }

    public static OpenFile extend(Path path) throws DiskException {
        return new OpenFile("append to", path, Set.of(READ, WRITE, NOFOLLOW_LINKS));
    }

    public static OpenFile openOrCreate(Path path) throws DiskException {
        return new OpenFile("open", path, Set.of(READ, WRITE, CREATE, NOFOLLOW_LINKS));
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public long size() throws DiskException {
        return Disk.call("measure", path, channel::size);
    }

    @Override
    public boolean fill(ByteBuffer buffer, long position) throws DiskException {
        int start = buffer.position();
        return Disk.call("read", path, () -> {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, position + buffer.position() - start) < 0) {
                    return false;
                }
            }
            return true;
        });
    }

    /** A quick checksum of the whole file, against accidents. */
    public long checksum() throws DiskException {
        CRC32C checksum = new CRC32C();
        ByteBuffer chunk = ByteBuffer.allocate(64 * 1024);
        boolean more = true;
        for (long position = 0; more; position += chunk.limit()) {
            more = fill(chunk.clear(), position);
            checksum.update(chunk.flip());
        }
        return checksum.getValue();
    }

    public void write(ByteBuffer buffer, long position) throws DiskException {
        int start = buffer.position();
        Disk.run("write", path, () -> {
            while (buffer.hasRemaining()) {
                channel.write(buffer, position + buffer.position() - start);
            }
        });
    }

    public void cutTo(long length) throws DiskException {
        Disk.run("shorten", path, () -> channel.truncate(length));
    }

    public void sync() throws DiskException {
        try {
            Disk.run("sync", path, () -> channel.force(true));
        } catch (DiskException e) {
            if (!e.isUnsupportedCall()) {
                throw e;
            }
            // On macOS that was F_FULLFSYNC, which not every volume has. This is a plain fsync.
            Disk.run("sync", path, () -> {
                try (FileInputStream in = new FileInputStream(path.toString())) {
                    in.getFD().sync();
                }
            });
        }
    }

    /** Takes the operating system's lock, which lasts until this file is closed or the process ends. */
    public boolean tryLock() throws DiskException {
        try {
            return Disk.call("lock", path, () -> channel.tryLock() != null);
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }

    @Override
    public void close() throws DiskException {
        Disk.run("close", path, channel::close);
    }
}
