package pibmo.recall.agent.stored;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;

/** Lists a packed file's frames, so that a reader decodes only those it needs. It is the table of zstd's seekable format. */
final class SeekTable {
    /** A skippable frame starts with its magic number and the size of the rest. */
    static final int SKIPPABLE_HEAD = 8;

    private static final int FRAME_MAGIC = 0x184D2A5E;
    private static final int FOOTER_MAGIC = 0x8F92EAB1;
    private static final int FOOTER = 9;
    private static final int ENTRY = 8;

    /** Bounds what a damaged table can make a reader allocate. */
    private static final int LARGEST_FRAME = 2 * BaseWindow.FRAME;

    private static final int MOST_FRAMES = 1 << 22;

    /** A frame's place in the packed file, and the part of the content that it holds. */
    record Frame(long offset, int size, long start, int length) {
        long end() {
            return start + length;
        }
    }

    private final List<Frame> frames = new ArrayList<>();
    private long size;
    private long length;

    static ByteBuffer skippableFrame(int magic, int bytes) {
        return littleEndian(SKIPPABLE_HEAD + bytes).putInt(magic).putInt(bytes);
    }

    static SeekTable read(OpenFile file) throws DiskException {
        long fileSize = file.size();
        ByteBuffer footer = littleEndian(FOOTER);
        boolean ends = fileSize >= FOOTER && file.fill(footer, fileSize - FOOTER);
        int count = ends && footer.get(4) == 0 && footer.getInt(5) == FOOTER_MAGIC ? footer.getInt(0) : 0;
        long start = fileSize - SKIPPABLE_HEAD - (long) count * ENTRY - FOOTER;
        if (count < 1 || count > MOST_FRAMES || start < 0) {
            throw DiskException.damage(file.path(), "it is cut short, or its end is damaged");
        }
        ByteBuffer bytes = littleEndian((int) (fileSize - start));
        file.fill(bytes, start);
        SeekTable table = new SeekTable();
        for (int at = SKIPPABLE_HEAD; table.frames.size() < count; at += ENTRY) {
            table.add(bytes.getInt(at), bytes.getInt(at + Integer.BYTES));
        }
        if (table.size != start || !table.toFrame().equals(bytes.clear()) || !table.hasSaneFrames()) {
            throw DiskException.damage(file.path(), "its table of frames is damaged");
        }
        return table;
    }

    void add(int frameSize, int contentLength) {
        frames.add(new Frame(size, frameSize, length, contentLength));
        size += frameSize;
        length += contentLength;
    }

    /** The bytes of all frames, which is where the next one goes. */
    long size() {
        return size;
    }

    /** The length of the content. */
    long length() {
        return length;
    }

    Frame first() {
        return frames.get(0);
    }

    /** Takes an offset within the content. */
    Frame frameAt(long position) {
        int found =
                Collections.binarySearch(frames, new Frame(0, 0, position, 1), Comparator.comparingLong(Frame::end));
        return frames.get(found < 0 ? -found - 1 : found);
    }

    ByteBuffer toFrame() {
        ByteBuffer bytes = skippableFrame(FRAME_MAGIC, frames.size() * ENTRY + FOOTER);
        frames.forEach(frame -> bytes.putInt(frame.size()).putInt(frame.length()));
        return bytes.putInt(frames.size()).put((byte) 0).putInt(FOOTER_MAGIC).flip();
    }

    private boolean hasSaneFrames() {
        return frames.stream()
                .allMatch(frame -> Math.min(frame.size(), frame.length()) >= 0
                        && Math.max(frame.size(), frame.length()) <= LARGEST_FRAME);
    }

    private static ByteBuffer littleEndian(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
