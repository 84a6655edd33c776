package pibmo.recall.agent.stored;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import pibmo.recall.agent.disk.FileBytes;

/** Reads the recorded part of a stored file, and fails where the file ends too soon, as one does that is still arriving. */
public final class RecordedBytes implements SeekableByteChannel {
    /** Java makes a native buffer of each read's size. */
    private static final int LARGEST_READ = 256 * 1024;

    private final FileBytes file;
    private final long length;
    private long position;
    private boolean open = true;

    public RecordedBytes(FileBytes file, long length) {
        this.file = file;
        this.length = length;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (position >= length) {
            return -1;
        }
        ByteBuffer part =
                into.slice().limit((int) Math.min(Math.min(into.remaining(), LARGEST_READ), length - position));
        if (!file.fill(part, position) && part.position() == 0) {
            throw new IOException(file.path() + " is shorter than its ledger records");
        }
        into.position(into.position() + part.position());
        position += part.position();
        return part.position();
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long offset) {
        position = offset;
        return this;
    }

    @Override
    public long size() {
        return length;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() throws IOException {
        open = false;
        file.close();
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }
}
