package pibmo.recall.agent.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.ledger.Ledger;

/**
 * Keeps a checksum of the database, and the state of the ledger that it mirrors, as of the end of the last run.
 *
 * <p>SQLite does not notice a changed value, and a wrong length or hash would misjudge a file. So the database is
 * believed only while its seal matches. After a crash, damage or an edit, it is filled from the ledger again.
 */
record Seal(Path database, Ledger ledger) {
    boolean isIntact() {
        try {
            return !Files.exists(CatalogFile.journalOf(database))
                    && Arrays.equals(Disk.readAll(fileOf(database)), compute());
        } catch (DiskException e) {
            return false;
        }
    }

    /** Needs no sync: losing a seal costs one reading of the ledger. */
    void renew() throws DiskException {
        try (OpenFile out = OpenFile.openOrCreate(fileOf(database))) {
            byte[] seal = compute();
            out.write(ByteBuffer.wrap(seal), 0);
            out.cutTo(seal.length);
        }
    }

    /** Only while SQLite has the file closed: closing a second descriptor would drop its locks. */
    private byte[] compute() throws DiskException {
        try (OpenFile in = OpenFile.read(database)) {
            return ("schema " + Schema.MIGRATIONS.size() + "\ncrc32c " + in.checksum() + "\n" + ledger.fingerprint())
                    .getBytes(UTF_8);
        }
    }

    static Path fileOf(Path database) {
        return database.resolveSibling(database.getFileName() + ".seal");
    }
}
