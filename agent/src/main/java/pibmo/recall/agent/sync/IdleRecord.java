package pibmo.recall.agent.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.StatList;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.agent.root.Release;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.DiskSpaceGuard;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Host;
import pibmo.recall.host.Mount;
import pibmo.recall.host.MountTable;

/**
 * Keeps in {@code idle.bin} what a full run saw that found nothing to do: the size, times and inode of every folder that it
 * listed, of every file that mattered, and of the root's own state. While all are the same, another run would find the same,
 * and so needs neither the catalog, nor the rules, nor a listing of any folder.
 */
final class IdleRecord {
    /** A full run at least this often hashes its share of the archive, and bounds what faulty file times could hide. */
    private static final Duration LIFETIME = Duration.ofDays(1);

    /** Changes with the order of the record's fields, so that no other layout passes the checksum. */
    private static final String LAYOUT = "checksum time scheduled sequence counts paths";

    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** Those that give a folder new times whenever its names change. Network, FUSE and FAT file systems may not. */
    private static final Set<String> TRUSTED_TYPES =
            Set.of("apfs", "btrfs", "ext4", "f2fs", "hfs", "overlay", "tmpfs", "xfs", "zfs");

    private static final List<Count> COUNTS = List.of(Count.UNCHANGED, Count.SKIPPED, Count.EXCLUDED);

    private final Host host;
    private final Root root;
    private final Config config;
    private final Instant began = Instant.now();
    private final StatList seen = new StatList();
    private MountTable mounts = new MountTable(List.of());
    private List<String> doubtfulMounts = List.of();

    /** Whether the walk has found nothing so far, and all that it saw can be relied on. */
    private boolean idle;

    private byte[] premises = new byte[0];

    IdleRecord(Host host, Root root, Config config) {
        this.host = host;
        this.root = root;
        this.config = config;
    }

    static Path fileIn(Root root) {
        return root.folder().resolve("idle.bin");
    }

    /**
     * If nothing has changed since the recorded run, counts the files as that did, and returns the ledger's last number. A
     * scheduled run goes only by the record of another, since that one has hashed a slice of the archive.
     */
    OptionalLong replay(boolean scheduled, RunTally tally) {
        ByteBuffer record = read().orElse(null);
        if (record == null
                || Math.abs(host.clock().millis() - record.getLong()) >= LIFETIME.toMillis()
                || (record.getLong() == 0 && scheduled)) {
            return OptionalLong.empty();
        }
        long sequence = record.getLong();
        long[] counts = COUNTS.stream().mapToLong(count -> record.getLong()).toArray();
        AtomicLong checked = new AtomicLong();
        // A full run finds out which mount hangs, and keeps the other sources.
        if (!Deadline.whileMoving(
                        PATIENCE,
                        checked::get,
                        () -> StatList.isUnchanged(record, root.folder().getFileSystem(), checked))
                .orElse(false)) {
            return OptionalLong.empty();
        }
        for (int at = 0; at < counts.length; at++) {
            tally.countQuietly(COUNTS.get(at), counts[at]);
        }
        return OptionalLong.of(sequence);
    }

    /** Must come before the walk, with what that goes by. */
    void begin(Forgotten forgotten) throws DiskException {
        premises = premises(forgotten);
        mounts = host.kernel().mounts();
        doubtfulMounts = mounts.mounts().stream()
                .filter(mount -> !TRUSTED_TYPES.contains(mount.type()))
                .map(Mount::point)
                .toList();
        idle = true;
    }

    void examined(Path path, Optional<FileStat> stat) {
        add(path, false, stat);
    }

    /** Takes a stat from before the folder was listed. */
    void listed(Path folder, Path resolved, FileStat stat) {
        idle = idle && hasTrustedTimes(resolved);
        add(folder, true, Optional.of(stat));
    }

    /** Adds a path that the walk did not come to. */
    void look(Path path) {
        add(path, true, statOf(path));
    }

    /** The walk has found a file to read, or one that is gone. */
    void foundWork() {
        idle = false;
    }

    /** Whether this run has been idle, so that it is worth recording. */
    boolean isIdle(RunTally tally) {
        return idle && tally.hasOnly(COUNTS);
    }

    /**
     * Must come after the catalog is sealed. Needs no sync, since its checksum tells a torn one.
     *
     * @param nextToHash stored files that the coming slices would hash, so that a change to one is seen as soon
     */
    void save(RunTally tally, boolean scheduled, long sequence, List<Path> nextToHash) {
        Stream.of(Catalog.filesIn(root), nextToHash, List.of(root.staging(), root.packStaging(), Owner.file(root)))
                .flatMap(List::stream)
                .forEach(path -> seen.add(path, true, statOf(path)));
        byte[] entries = seen.toBytes();
        ByteBuffer record = ByteBuffer.allocate((4 + COUNTS.size()) * Long.BYTES + entries.length);
        record.position(Long.BYTES)
                .putLong(host.clock().millis())
                .putLong(scheduled ? 1 : 0)
                .putLong(sequence);
        COUNTS.forEach(count -> record.putLong(tally.countOf(count)));
        record.put(entries).putLong(0, checksumOf(premises, record.array()));
        if (new DiskSpaceGuard(root.folder()).isFor(record.capacity())) {
            try (OpenFile out = OpenFile.openOrCreate(fileIn(root))) {
                out.write(record.flip(), 0);
                out.cutTo(record.capacity());
            } catch (DiskException e) {
                // The next run is a full one, which only takes longer.
            }
        }
    }

    /** Tells the next run at its start that it will need the catalog. */
    void discard() {
        try {
            if (Files.exists(fileIn(root))) {
                Disk.delete(fileIn(root));
            }
        } catch (DiskException e) {
            // It no longer matches the catalog's file, so no run goes by it.
        }
    }

    private static Optional<FileStat> statOf(Path path) {
        try {
            return Optional.of(FileStat.ofTarget(path));
        } catch (DiskException absentOrOutOfReach) {
            return Optional.empty();
        }
    }

    /** All that a run's result depends on, apart from the paths in the record. */
    private byte[] premises(Forgotten forgotten) throws DiskException {
        Subtree own = root.subtree(config.machine());
        return String.join(
                        "\n",
                        LAYOUT,
                        Release.build(),
                        host.requireHome().toString(),
                        root.folder().toString(),
                        Json.compact(ConfigFile.toJson(config)),
                        forgotten.digest(Optional.of(own)),
                        new Ledger(own).fingerprint())
                .getBytes(UTF_8);
    }

    private void add(Path path, boolean followed, Optional<FileStat> stat) {
        idle = idle && !(stat.isPresent() && stat.get().couldHideWrite(began, Instant.now()));
        if (idle) {
            seen.add(path, followed, stat);
        }
    }

    private boolean hasTrustedTimes(Path resolved) {
        String text = resolved.toString();
        boolean isDoubtful = mounts.mounts().isEmpty();
        for (String point : doubtfulMounts) {
            isDoubtful |= text.startsWith(point);
        }
        return !isDoubtful
                || mounts.holding(resolved)
                        .filter(mount -> TRUSTED_TYPES.contains(mount.type()))
                        .isPresent();
    }

    /** Nothing unless it is whole, was made on the same premises, and no hook has left anything. */
    private Optional<ByteBuffer> read() {
        try {
            if (!Files.isRegularFile(fileIn(root)) || !new HookSpool(root).isEmpty()) {
                return Optional.empty();
            }
            ByteBuffer record = ByteBuffer.wrap(Disk.readAll(fileIn(root)));
            boolean fits = record.limit() > Long.BYTES
                    && record.getLong() == checksumOf(premises(Forgotten.in(root)), record.array());
            return fits ? Optional.of(record) : Optional.empty();
        } catch (DiskException e) {
            return Optional.empty();
        }
    }

    /** Two checksums of the premises and of all that follows its own place, since one has only 32 bits. */
    private static long checksumOf(byte[] premises, byte[] record) {
        long both = 0;
        for (Checksum checksum : List.<Checksum>of(new CRC32(), new CRC32C())) {
            checksum.update(premises);
            checksum.update(record, Long.BYTES, record.length - Long.BYTES);
            both = both << Integer.SIZE | checksum.getValue();
        }
        return both;
    }
}
