package pibmo.recall.installer.connect;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;

/**
 * Holds the lock under which Claude Code reads and rewrites {@code .claude.json}, so that neither undoes the other's
 * change. The lock is a folder beside the file. The clients' other settings have none.
 */
final class ClaudeLock implements AutoCloseable {
    /** Claude Code takes over a lock of this age. */
    static final Duration STALE = Duration.ofSeconds(10);

    private final Optional<Path> held;

    private ClaudeLock(Optional<Path> held) {
        this.held = held;
    }

    static boolean guards(Path file) {
        return file.endsWith(".claude.json");
    }

    /** Empty while another process holds it. */
    static Optional<ClaudeLock> tryFor(Path file) {
        if (!guards(file)) {
            return Optional.of(new ClaudeLock(Optional.empty()));
        }
        Path folder = file.resolveSibling(file.getFileName() + ".lock");
        try {
            Files.createDirectory(folder);
            return Optional.of(new ClaudeLock(Optional.of(folder)));
        } catch (FileAlreadyExistsException e) {
            removeIfStale(folder);
            return Optional.empty();
        } catch (IOException e) {
            // The parent is missing or read-only, so Claude Code cannot hold a lock there either.
            return Optional.of(new ClaudeLock(Optional.empty()));
        }
    }

    private static void removeIfStale(Path folder) {
        try {
            // A file's time comes from the system's clock, not from the host's.
            if (Files.getLastModifiedTime(folder).toInstant().plus(STALE).isBefore(Instant.now())) {
                Files.delete(folder);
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
