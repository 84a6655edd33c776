package pibmo.recall.agent.disk;

import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Reads a file's content at any offset, whether it lies on the disk as it is or packed. Every error names the file. */
public interface FileBytes extends AutoCloseable {
    Path path();

    long size() throws DiskException;

    /** Fills the buffer's remaining room, and tells whether the content was long enough for that. */
    boolean fill(ByteBuffer buffer, long position) throws DiskException;

    @Override
    void close() throws DiskException;
}
