package pibmo.recall.agent.stored;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdDictContentType;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.OpenFile;

/** Reads the content of a packed file. It decodes one frame at a time, and each frame has a checksum. */
public final class PackedFile implements FileBytes {
    /** Opens the stored file of this name beside a patch's own. */
    @FunctionalInterface
    interface Bases {
        FileBytes open(String name) throws DiskException;
    }

    private final OpenFile file;
    private final SeekTable table;
    private final PackHeader header;
    private final Bases bases;
    private @Nullable FileBytes base;
    private @Nullable BaseWindow window;
    private byte[] decoded = new byte[0];
    private long decodedStart;

    private PackedFile(OpenFile file, Bases bases) throws DiskException {
        this.file = file;
        this.bases = bases;
        table = SeekTable.read(file);
        header = PackHeader.read(file, table.first().size());
        if (table.length() != header.content().length()) {
            throw DiskException.damage(file.path(), "its frames do not add up to its length");
        }
    }

    /** A patch's base is opened only once content is read. */
    static PackedFile open(Path path, Bases bases) throws DiskException {
        OpenFile file = OpenFile.read(path);
        try {
            return new PackedFile(file, bases);
        } catch (DiskException e) {
            file.close();
            throw e;
        }
    }

    public PackHeader header() {
        return header;
    }

    @Override
    public Path path() {
        return file.path();
    }

    @Override
    public long size() {
        return table.length();
    }

    @Override
    public boolean fill(ByteBuffer buffer, long position) throws DiskException {
        long at = position;
        while (buffer.hasRemaining() && at < size()) {
            if (at < decodedStart || at >= decodedStart + decoded.length) {
                decode(table.frameAt(at));
            }
            int count = (int) Math.min(buffer.remaining(), decodedStart + decoded.length - at);
            buffer.put(decoded, (int) (at - decodedStart), count);
            at += count;
        }
        return !buffer.hasRemaining();
    }

    @Override
    public void close() throws DiskException {
        try (OpenFile own = file) {
            if (base != null) {
                base.close();
            }
        }
    }

    private void decode(SeekTable.Frame frame) throws DiskException {
        byte[] packed = new byte[frame.size()];
        file.fill(ByteBuffer.wrap(packed), frame.offset());
        byte[] content = new byte[frame.length()];
        try (ZstdDecompressCtx zstd = new ZstdDecompressCtx()) {
            if (header.base().isPresent()) {
                zstd.loadDict(baseAround(header.base().get(), frame.start()), ZstdDictContentType.RAW_CONTENT);
            }
            if (zstd.decompress(content, packed) != content.length || content.length == 0) {
                throw DiskException.damage(path(), "a frame is shorter than its table says");
            }
        } catch (ZstdException e) {
            throw DiskException.damage(
                    path(),
                    "a frame does not decode (" + e.getMessage() + ")"
                            + header.base()
                                    .map(other -> ", so it or the version " + other.name() + " is damaged")
                                    .orElse(""));
        }
        decoded = content;
        decodedStart = frame.start();
    }

    private byte[] baseAround(PackHeader.Base wanted, long frameStart) throws DiskException {
        try {
            if (window == null) {
                base = bases.open(wanted.name());
                window = new BaseWindow(base, wanted.length());
            }
            return window.around(frameStart);
        } catch (DiskException e) {
            if (!e.isAbsence() && !e.isDamage()) {
                throw e;
            }
            throw DiskException.damage(
                    path(),
                    "it shares bytes with the version " + wanted.name() + ", which is "
                            + (e.isAbsence() ? "missing" : "damaged"));
        }
    }
}
