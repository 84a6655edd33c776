package pibmo.recall.agent.faults;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** Any way to write that is not watched is refused, so that none can slip past the fault tests. */
final class WatchedChannel extends FileChannel {
    private final WatchedFileSystem files;
    private final Path path;
    private final FileChannel real;

    WatchedChannel(WatchedFileSystem files, Path path, FileChannel real) {
        this.files = files;
        this.path = path;
        this.real = real;
    }

    /** In two steps, so that a fault can come in the middle of any write. */
    @Override
    public int write(ByteBuffer bytes, long position) throws IOException {
        int half = bytes.remaining() / 2;
        int written = files.step("write", () -> real.write(bytes.slice().limit(half), position), path);
        bytes.position(bytes.position() + written);
        return written + files.step("write", () -> real.write(bytes, position + written), path);
    }

    @Override
    public FileChannel truncate(long size) throws IOException {
        files.step("cut", () -> real.truncate(size), path);
        return this;
    }

    /** What is durable is the watcher's to track, so the real disk is spared the wait. */
    @Override
    public void force(boolean metadata) throws IOException {
        files.step("sync", () -> path, path);
    }

    @Override
    public int read(ByteBuffer bytes, long position) throws IOException {
        return real.read(bytes, position);
    }

    @Override
    public int read(ByteBuffer bytes) throws IOException {
        return real.read(bytes);
    }

    @Override
    public long size() throws IOException {
        return real.size();
    }

    @Override
    public long position() throws IOException {
        return real.position();
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
        return real.tryLock(position, size, shared);
    }

    @Override
    protected void implCloseChannel() throws IOException {
        real.close();
    }

    @Override
    public long read(ByteBuffer[] buffers, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int write(ByteBuffer bytes) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long write(ByteBuffer[] buffers, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileChannel position(long position) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) {
        throw new UnsupportedOperationException();
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long position, long size) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileLock lock(long position, long size, boolean shared) {
        throw new UnsupportedOperationException();
    }
}
