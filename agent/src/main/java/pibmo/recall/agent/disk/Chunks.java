package pibmo.recall.agent.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/** Hashes, copies and compares files through two fixed buffers, so memory never depends on a file's size. */
public final class Chunks {
    private static final int CHUNK = 256 * 1024;

    private final ByteBuffer buffer = ByteBuffer.allocateDirect(CHUNK);
    private final ByteBuffer other = ByteBuffer.allocateDirect(CHUNK);
    private final LongConsumer reached;

    /** Tells {@code reached} the offset after each chunk that is hashed or compared. */
    public Chunks(LongConsumer reached) {
        this.reached = reached;
    }

    public Content hash(FileBytes file, long length) throws DiskException, ChangedWhileRead {
        RunningHash hash = new RunningHash();
        hashOn(file, hash, length);
        return hash.content();
    }

    /** Carries the hash on from where it stands to {@code end}. */
    public void hashOn(FileBytes file, RunningHash hash, long end) throws DiskException, ChangedWhileRead {
        while (hash.length() < end) {
            next(file, hash, end);
        }
    }

    /** Like {@link #hashOn}, and writes those very bytes at the same offsets of {@code to}. */
    public Content copy(FileBytes from, OpenFile to, RunningHash hash, long end)
            throws DiskException, ChangedWhileRead {
        while (hash.length() < end) {
            long position = hash.length();
            next(from, hash, end);
            to.write(buffer.rewind(), position);
        }
        return hash.content();
    }

    /** Writes all that follows {@code start} to the beginning of {@code to}. */
    public void copyTail(FileBytes from, long start, OpenFile to) throws DiskException {
        boolean more = true;
        for (long position = start; more; position += CHUNK) {
            more = from.fill(buffer.clear(), position);
            to.write(buffer.flip(), position - start);
        }
    }

    /** Whether both files have at least {@code length} bytes, and agree in every one of them. */
    public boolean agree(FileBytes one, FileBytes another, long length) throws DiskException {
        return agree(one, another, 0, length);
    }

    /** The same for the bytes from {@code start} on. */
    public boolean agree(FileBytes one, FileBytes another, long start, long length) throws DiskException {
        for (long position = start; position < length; position += CHUNK) {
            int size = (int) Math.min(CHUNK, length - position);
            boolean read = one.fill(buffer.clear().limit(size), position)
                    && another.fill(other.clear().limit(size), position);
            if (!read || !buffer.flip().equals(other.flip())) {
                return false;
            }
            reached.accept(position + size);
        }
        return true;
    }

    /** Whether the file starts with this content. */
    public boolean startsWith(FileBytes file, Content content) throws DiskException {
        try {
            return hash(file, content.length()).equals(content);
        } catch (ChangedWhileRead tooShort) {
            return false;
        }
    }

    /** Whether there is a plain file at the path that can be read, and starts with this content. */
    public boolean holds(Path path, Content content) {
        if (!Files.isRegularFile(path, NOFOLLOW_LINKS)) {
            return false;
        }
        try (OpenFile file = OpenFile.read(path)) {
            return startsWith(file, content);
        } catch (DiskException unreadable) {
            return false;
        }
    }

    private void next(FileBytes file, RunningHash hash, long end) throws DiskException, ChangedWhileRead {
        buffer.clear().limit((int) Math.min(CHUNK, end - hash.length()));
        if (!file.fill(buffer, hash.length())) {
            throw new ChangedWhileRead();
        }
        hash.add(buffer.flip());
        reached.accept(hash.length());
    }
}
