package pibmo.recall.agent.stored;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDictContentType;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.OpenFile;

/** Turns a stored file's content into a packed file: its header, its frames, and their table. */
public final class Encoder implements AutoCloseable {
    /** Small enough to decode in about a millisecond. */
    private static final int FRAME = 1024 * 1024;

    /** Higher levels gain little on transcripts, and take several times as long. */
    private static final int LEVEL = 9;

    /** A patch's time goes to indexing its base, which a lower level does sooner. */
    private static final int PATCH_LEVEL = 3;

    /** As powers of two: far enough back for a frame and its window, and slots enough to find a match in them. */
    private static final int PATCH_WINDOW_LOG = 24;

    private static final int PATCH_HASH_LOG = 21;

    private final FileBytes content;
    private final PackHeader header;
    private final Optional<BaseWindow> window;
    private final int frameLength;
    private final ZstdCompressCtx zstd = new ZstdCompressCtx().setChecksum(true);

    /** Takes the base that the header names, if it names one. The caller closes both files. */
    public Encoder(FileBytes content, PackHeader header, @Nullable FileBytes base) {
        this.content = content;
        this.header = header;
        window = header.base().map(named -> new BaseWindow(requireNonNull(base), named.length()));
        frameLength = window.isPresent() ? BaseWindow.FRAME : FRAME;
        if (window.isPresent()) {
            zstd.setLevel(PATCH_LEVEL).setWindowLog(PATCH_WINDOW_LOG).setHashLog(PATCH_HASH_LOG);
        } else {
            zstd.setLevel(LEVEL);
        }
    }

    /** Tells {@code reached} the offset in the content after each frame. */
    public void writeTo(OpenFile out, LongConsumer reached) throws DiskException {
        SeekTable table = new SeekTable();
        append(out, table, header.toFrame(), 0);
        while (table.length() < header.content().length()) {
            append(out, table, ByteBuffer.wrap(encode(table.length())), lengthAt(table.length()));
            reached.accept(table.length());
        }
        out.write(table.toFrame(), table.size());
    }

    /** The share of its length that the frame at this offset takes once it is packed. */
    public double ratioAt(long position) throws DiskException {
        long start = position - position % frameLength;
        return (double) encode(start).length / lengthAt(start);
    }

    @Override
    public void close() {
        zstd.close();
    }

    private static void append(OpenFile out, SeekTable table, ByteBuffer frame, int length) throws DiskException {
        long offset = table.size();
        table.add(frame.remaining(), length);
        out.write(frame, offset);
    }

    private byte[] encode(long start) throws DiskException {
        byte[] plain = new byte[lengthAt(start)];
        if (!content.fill(ByteBuffer.wrap(plain), start)) {
            throw DiskException.damage(content.path(), "it is shorter than the ledger records");
        }
        if (window.isPresent()) {
            zstd.loadDict(window.get().around(start), ZstdDictContentType.RAW_CONTENT);
        }
        return zstd.compress(plain);
    }

    private int lengthAt(long start) {
        return (int) Math.min(frameLength, header.content().length() - start);
    }
}
