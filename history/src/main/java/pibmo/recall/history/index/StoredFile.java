package pibmo.recall.history.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.transcript.Format;

/**
 * A file that has something to read.
 *
 * @param read the length that it had when it was last read to its end
 * @param resume where the next reading starts, with {@code setting}
 */
@SuppressWarnings("EnumOrdinal") // The index is built anew whenever such an order changes.
record StoredFile(
        long id,
        String machine,
        RelativePath stored,
        String client,
        String path,
        Format format,
        long length,
        long modified,
        long read,
        long resume,
        String setting) {
    static final String SELECT =
            "SELECT id, machine, stored, client, path, format, length, modified, read, resume, setting FROM files ";

    static StoredFile from(ResultSet row) throws SQLException {
        return new StoredFile(
                row.getLong(1),
                row.getString(2),
                RelativePath.fromBytes(row.getBytes(3)),
                row.getString(4),
                row.getString(5),
                Format.values()[row.getInt(6)],
                row.getLong(7),
                row.getLong(8),
                row.getLong(9),
                row.getLong(10),
                new String(row.getBytes(11), UTF_8));
    }

    long unread() {
        return length - resume;
    }
}
