package pibmo.recall.installer.connect;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.clients.api.LockFolder;

/** Holds the lock under which a client reads and rewrites a settings file, so that neither undoes the other's change. */
final class SettingsLock implements AutoCloseable {
    private final Optional<Path> held;

    private SettingsLock(Optional<Path> held) {
        this.held = held;
    }

    /** Takes a file's lock, if it has one. Empty while another process holds it. */
    static Optional<SettingsLock> tryFor(Optional<LockFolder> lock) {
        if (lock.isEmpty()) {
            return Optional.of(new SettingsLock(Optional.empty()));
        }
        try {
            return Optional.of(new SettingsLock(
                    Optional.of(Files.createDirectory(lock.get().folder()))));
        } catch (FileAlreadyExistsException e) {
            removeIfStale(lock.get());
            return Optional.empty();
        } catch (IOException e) {
            // The parent is missing or read-only, so the client cannot hold a lock there either.
            return Optional.of(new SettingsLock(Optional.empty()));
        }
    }

    private static void removeIfStale(LockFolder lock) {
        try {
            // A file's time comes from the system's clock, not from the host's.
            if (Files.getLastModifiedTime(lock.folder())
                    .toInstant()
                    .plus(lock.stale())
                    .isBefore(Instant.now())) {
                Files.delete(lock.folder());
            }
        } catch (IOException e) {
            // Its holder has just released it, or it stays and the caller gives up in the end.
        }
    }

    @Override
    public void close() throws DiskException {
        if (held.isPresent()) {
            Disk.delete(held.get());
        }
    }
}
