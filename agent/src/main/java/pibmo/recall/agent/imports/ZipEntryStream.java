package pibmo.recall.agent.imports;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;

/** Holds a zip's entry to the size and the checksum that the zip declares, which {@code ZipFile} does not. */
final class ZipEntryStream extends CheckedInputStream {
    private final ZipEntry entry;
    private long given;

    ZipEntryStream(InputStream in, ZipEntry entry) {
        super(in, new CRC32());
        this.entry = entry;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = super.read(bytes, offset, length);
        given += Math.max(0, count);
        if (given > entry.getSize()) {
            throw ZipBudget.refusal("a file in it unpacks to more than the zip declares");
        }
        if (count < 0 && (given != entry.getSize() || getChecksum().getValue() != entry.getCrc())) {
            throw BadExport.damaged("it is damaged: its bytes do not match the zip's checksum");
        }
        return count;
    }
}
