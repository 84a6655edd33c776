package pibmo.recall.history.export;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;

/** Presents the start of a stream as a file that is read once from its beginning, which is all that a whole parse needs. */
final class StreamChannel implements SeekableByteChannel {
    private final ReadableByteChannel in;
    private final long size;
    private long position;

    StreamChannel(InputStream in, long size) {
        this.in = Channels.newChannel(in);
        this.size = size;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        int count =
                position < size ? in.read(into.slice().limit((int) Math.min(into.remaining(), size - position))) : -1;
        into.position(into.position() + Math.max(0, count));
        position += Math.max(0, count);
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long offset) throws IOException {
        if (offset != position) {
            throw new IOException("a stream cannot be entered at " + offset);
        }
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public boolean isOpen() {
        return in.isOpen();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
    }
}
