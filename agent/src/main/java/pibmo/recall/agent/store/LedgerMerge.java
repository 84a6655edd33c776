package pibmo.recall.agent.store;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.LedgerFile;
import pibmo.recall.agent.root.Subtree;

/**
 * Adds the lines of one copy of a ledger to another, a month at a time. The receiver keeps every sound line that it
 * has, and gets no unsound one, so damage spreads in neither direction.
 */
public record LedgerMerge(Subtree to, Staging staging, Clock clock) {
    /** Gives the lines that {@code wanted} accepts. Returns where the receiver's file went, if it had to be set aside. */
    public Optional<Path> bring(LedgerFile month, Predicate<Entry> wanted) throws DiskException {
        Path place = to.ledger().resolve(month.name());
        Optional<FileStat> found = FileStat.ifPresent(place);
        SortedMap<Long, byte[]> lines = new TreeMap<>();
        if (found.filter(FileStat::isRegular).isPresent()) {
            new LedgerFile(place, found.get().size()).read((entry, line) -> lines.put(entry.sequence(), line));
        }
        month.read((entry, line) -> {
            if (wanted.test(entry)) {
                lines.putIfAbsent(entry.sequence(), line);
            }
        });
        if (lines.isEmpty() && found.isEmpty()) {
            return Optional.empty();
        }
        byte[] whole = join(lines.values());
        boolean isPrefix = found.isPresent() && isPrefix(place, found.get(), whole);
        Optional<Path> displaced = Optional.empty();
        if (!isPrefix || !extend(place, (int) found.orElseThrow().size(), whole)) {
            displaced = replace(place, whole, found.isPresent() && !isPrefix);
        }
        Disk.syncFoldersAbove(List.of(place), to.folder());
        return displaced;
    }

    private static byte[] join(Collection<byte[]> lines) {
        ByteBuffer whole = ByteBuffer.allocate(
                lines.stream().mapToInt(line -> line.length + 1).sum());
        lines.forEach(line -> whole.put(line).put((byte) '\n'));
        return whole.array();
    }

    private static boolean isPrefix(Path place, FileStat stat, byte[] whole) throws DiskException {
        if (!stat.isRegular() || stat.size() > whole.length) {
            return false;
        }
        int mismatch = Arrays.mismatch(Disk.readAll(place), whole);
        return mismatch < 0 || mismatch >= stat.size();
    }

    /** Tells whether it worked: some mounts write a file only from its start. */
    private static boolean extend(Path place, int length, byte[] whole) {
        try {
            if (length < whole.length) {
                try (OpenFile file = OpenFile.extend(place)) {
                    file.write(ByteBuffer.wrap(whole, length, whole.length - length), length);
                }
            }
            Disk.syncFile(place);
            return true;
        } catch (DiskException e) {
            return false;
        }
    }

    private Optional<Path> replace(Path place, byte[] whole, boolean differs) throws DiskException {
        Path staged = staging.newPath();
        try (OpenFile out = OpenFile.create(staged)) {
            out.write(ByteBuffer.wrap(whole), 0);
            out.sync();
        }
        Disk.createFoldersInside(to.folder(), to.ledger());
        Optional<Path> displaced = differs
                ? Optional.of(new Aside(to, clock).take(place, RelativePath.between(to.folder(), place), "damaged"))
                : Optional.empty();
        Disk.replace(staged, place);
        return displaced;
    }
}
