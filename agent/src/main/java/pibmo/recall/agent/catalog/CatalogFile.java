package pibmo.recall.agent.catalog;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Consumer;
import org.sqlite.SQLiteErrorCode;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.host.Failure;

/** Gets a database that agrees with the ledger, whatever state the file is in. */
record CatalogFile(Path file, Ledger ledger, Clock clock, Consumer<String> warn) {
    /** A database that can be believed, with what filling it showed if its seal was broken. */
    record Opened(Sqlite db, boolean onDisk, Optional<Refill> refill, Optional<String> damage) {
        Opened(Sqlite db, boolean onDisk, Optional<Refill> refill) {
            this(db, onDisk, refill, Optional.empty());
        }
    }

    static Path journalOf(Path database) {
        return database.resolveSibling(database.getFileName() + "-journal");
    }

    Seal seal() {
        return new Seal(file, ledger);
    }

    Opened forWriting() throws DiskException {
        try {
            if (seal().isIntact()) {
                return new Opened(Sqlite.open(file), true, Optional.empty());
            }
            Schema.refuseForeignOrNewer(file);
            try {
                return refillOnDisk();
            } catch (SQLException e) {
                if (Sqlite.isOutsideTrouble(e)) {
                    throw e;
                }
                setAside(e);
                return refillOnDisk();
            }
        } catch (SQLException e) {
            return doWithout(e);
        }
    }

    /** Writes nothing, and needs no lock. */
    Opened forReading() throws DiskException {
        if (seal().isIntact()) {
            try {
                return new Opened(Sqlite.openReadOnly(file), false, Optional.empty());
            } catch (SQLException e) {
                return inMemory();
            }
        }
        Schema.refuseForeignOrNewer(file);
        return inMemory();
    }

    /** Preservation needs only the ledger, so trouble with the database does not stop it. */
    Opened doWithout(SQLException cause) throws DiskException {
        warn.accept("cannot update " + file + ": " + cause.getMessage() + ". This run goes on from the ledger alone."
                + " Check the disk's free space, and close any program that has the database open.");
        return inMemory();
    }

    private Opened refillOnDisk() throws SQLException, DiskException {
        try {
            // SQLite would create it readable by everyone. Its journal gets the same mode.
            OpenFile.openOrCreate(file).close();
        } catch (DiskException e) {
            throw new SQLException(e.reason(), "", SQLiteErrorCode.SQLITE_CANTOPEN.code, e);
        }
        return refill(Sqlite.open(file), true);
    }

    private Opened inMemory() throws DiskException {
        try {
            Sqlite copy = Sqlite.inMemory();
            try {
                copy.loadFrom(file);
                return refill(copy, false);
            } catch (SQLException absentOrDamaged) {
                copy.abandon();
                String damage = Files.exists(file) ? "is damaged (" + absentOrDamaged.getMessage() + ")" : "is missing";
                Opened fresh = refill(Sqlite.inMemory(), false);
                return new Opened(fresh.db(), false, fresh.refill(), Optional.of(damage));
            }
        } catch (SQLException e) {
            throw new Failure(
                    "cannot start SQLite: " + e.getMessage() + ". Reinstall Recall on a disk that may run programs.",
                    e);
        }
    }

    private Opened refill(Sqlite db, boolean onDisk) throws SQLException, DiskException {
        try {
            db.check("integrity_check");
            Schema.migrate(db, Schema.MIGRATIONS, clock.instant());
            Schema.verify(db);
            return new Opened(db, onDisk, Optional.of(new FileTables(db).refill(ledger)));
        } catch (SQLException | DiskException | RuntimeException e) {
            db.abandon();
            throw e;
        }
    }

    private void setAside(SQLException cause) throws SQLException {
        long number = clock.instant().getEpochSecond();
        Path aside;
        do {
            aside = file.resolveSibling(file.getFileName() + ".corrupt-" + number++);
        } while (Files.exists(aside));
        try {
            if (Files.exists(journalOf(file))) {
                Disk.rename(journalOf(file), journalOf(aside));
            }
            Disk.rename(file, aside);
        } catch (DiskException e) {
            throw new SQLException(e.getMessage(), e);
        }
        warn.accept(file + " was damaged (" + cause.getMessage() + "). It is now " + aside.getFileName()
                + ", and was rebuilt from the ledger; only the list of earlier runs is lost.");
    }
}
