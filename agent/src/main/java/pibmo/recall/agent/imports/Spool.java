package pibmo.recall.agent.imports;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.DiskException;

/** Holds one conversation's bytes so that they can be read again: in memory, or in a nameless file if they are many. */
final class Spool implements Closeable {
    private static final int MOST_IN_MEMORY = 8 * 1024 * 1024;

    private final Path temporary;
    private byte[] memory = new byte[64 * 1024];
    private @Nullable FileChannel file;
    private long size;

    Spool(Path temporary) {
        this.temporary = temporary;
    }

    long size() {
        return size;
    }

    void append(byte[] bytes, int offset, int length) throws IOException {
        if (file == null && size + length > MOST_IN_MEMORY) {
            file = FileChannel.open(TemporaryFile.create(temporary), READ, WRITE, DELETE_ON_CLOSE);
            write(file, ByteBuffer.wrap(memory, 0, (int) size));
        }
        if (file != null) {
            write(file, ByteBuffer.wrap(bytes, offset, length));
        } else {
            if (size + length > memory.length) {
                memory = Arrays.copyOf(memory, Math.min(MOST_IN_MEMORY, 2 * ((int) size + length)));
            }
            System.arraycopy(bytes, offset, memory, (int) size, length);
        }
        size += length;
    }

    InputStream read(long from, long to) {
        return file == null
                ? new ByteArrayInputStream(memory, (int) from, (int) (to - from))
                : new Range(file, from, to);
    }

    /** Empties it, after which it can be filled again. */
    @Override
    public void close() throws IOException {
        FileChannel open = file;
        file = null;
        size = 0;
        if (open != null) {
            open.close();
        }
    }

    private void write(FileChannel to, ByteBuffer bytes) throws BadExport {
        try {
            while (bytes.hasRemaining()) {
                to.write(bytes);
            }
        } catch (IOException e) {
            throw TemporaryFile.unusable(new DiskException("write a temporary file in", temporary, e));
        }
    }

    private static final class Range extends InputStream {
        private final FileChannel file;
        private final long end;
        private long position;

        Range(FileChannel file, long position, long end) {
            this.file = file;
            this.position = position;
            this.end = end;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (position == end) {
                return -1;
            }
            int count = file.read(ByteBuffer.wrap(bytes, offset, (int) Math.min(length, end - position)), position);
            position += Math.max(0, count);
            return count;
        }
    }
}
