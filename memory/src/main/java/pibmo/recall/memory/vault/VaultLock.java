package pibmo.recall.memory.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.host.Failure;

/** Holds the format's lock: a file that exists while one program writes. Other writers know no OS lock. */
final class VaultLock implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(8);

    private static final Duration STALE_AFTER = Duration.ofSeconds(60);
    private static final Duration RETRY_AFTER = Duration.ofMillis(50);

    private final Workspace workspace;
    private final Path file;
    private final String token = ProcessHandle.current().pid() + "-" + VaultText.randomHex(16) + "\n";

    private VaultLock(Workspace workspace) {
        this.workspace = workspace;
        this.file = workspace.local().resolve("lock");
    }

    static VaultLock take(Workspace workspace, Clock clock, Duration patience) throws DiskException {
        new VaultFiles(workspace).createFolder(workspace.local());
        VaultLock lock = new VaultLock(workspace);
        long start = System.nanoTime();
        while (!lock.tryToCreate()) {
            if (lock.isStale(clock)) {
                lock.removeStale(clock);
            }
            if (System.nanoTime() - start > patience.toNanos()) {
                throw new Failure(
                        Failure.Kind.BUSY,
                        "another program is writing the vault. Try again; if none is running, remove " + lock.file
                                + " or wait a minute.");
            }
            LockSupport.parkNanos(RETRY_AFTER.toNanos());
        }
        return lock;
    }

    /** Fails if another writer has taken the lock for stale, as it may after this machine has slept. */
    void requireHeld() {
        if (!isHeld()) {
            throw new Failure(
                    Failure.Kind.BUSY,
                    "another program took over the vault's lock, so nothing was written. Try again.");
        }
    }

    @Override
    public void close() throws DiskException {
        if (isHeld()) {
            Disk.delete(file);
        }
    }

    private boolean isHeld() {
        return workspace.readIfSound(file).filter(token::equals).isPresent();
    }

    private boolean tryToCreate() throws DiskException {
        OpenFile created;
        try {
            created = OpenFile.create(file);
        } catch (DiskException e) {
            if (e.getCause() instanceof FileAlreadyExistsException) {
                return false;
            }
            throw e;
        }
        try (created) {
            created.write(ByteBuffer.wrap(token.getBytes(UTF_8)), 0);
        } catch (DiskException e) {
            Disk.delete(file);
            throw e;
        }
        return true;
    }

    private boolean isStale(Clock clock) throws DiskException {
        Optional<FileStat> stat = FileStat.ifPresent(file);
        stat.ifPresent(found -> workspace.requireRegular(file, found));
        return stat.isPresent() && stat.get().modified().plus(STALE_AFTER).isBefore(clock.instant());
    }

    /** Looks again under an OS lock. Of two that saw a stale file, the slower would remove the quicker's new one. */
    private void removeStale(Clock clock) throws DiskException {
        // An OS lock belongs to the whole process.
        synchronized (VaultLock.class) {
            try (OpenFile stale = OpenFile.extend(file)) {
                if (stale.tryLock() && isStale(clock)) {
                    Disk.delete(file);
                }
            } catch (DiskException goneOrAnotherUsers) {
                if (isStale(clock)) {
                    Disk.delete(file);
                }
            }
        }
    }
}
