package pibmo.recall.agent.disk;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Remembers how some paths looked, compactly enough to check a hundred thousand of them at little more than the price of the
 * system calls.
 */
public final class StatList {
    private static final int MOST_THREADS = 4;
    private static final int PATHS_PER_TASK = 512;
    private static final long ABSENT = 0;

    private final ByteArrayOutputStream entries = new ByteArrayOutputStream();

    /** Takes an absolute path, and whether the stat is that of a link's target. */
    public void add(Path path, boolean followed, Optional<FileStat> stat) {
        byte[] name = NameBytes.encode(NameBytes.textOf(path));
        entries.writeBytes(ByteBuffer.allocate(Integer.BYTES + name.length + 1 + Long.BYTES)
                .putInt(name.length)
                .put(name)
                .put((byte) (followed ? 1 : 0))
                .putLong(stat.map(FileStat::digest).orElse(ABSENT))
                .array());
    }

    public byte[] toBytes() {
        return entries.toByteArray();
    }

    /** Takes what {@link #toBytes} gave. Tells whether every path looks as it did, and counts in {@code checked} as it goes. */
    public static boolean isUnchanged(ByteBuffer list, FileSystem fileSystem, AtomicLong checked) {
        AtomicBoolean same = new AtomicBoolean(true);
        int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
        Workers.forEach(Collections.nCopies(threads, list), threads, shared -> {
            for (ByteBuffer part = nextPart(shared); part.hasRemaining() && same.get(); part = nextPart(shared)) {
                while (part.hasRemaining()) {
                    same.compareAndSet(true, isNextUnchanged(part, fileSystem));
                }
                checked.incrementAndGet();
            }
        });
        return same.get();
    }

    private static synchronized ByteBuffer nextPart(ByteBuffer list) {
        int start = list.position();
        int end = start;
        for (int count = 0; count < PATHS_PER_TASK && end < list.limit(); count++) {
            end += Integer.BYTES + list.getInt(end) + 1 + Long.BYTES;
        }
        return list.position(end).slice(start, end - start);
    }

    private static boolean isNextUnchanged(ByteBuffer part, FileSystem fileSystem) {
        byte[] name = new byte[part.getInt()];
        boolean followed = part.get(name).get() == 1;
        long digest = part.getLong();
        Path path = NameBytes.absolutePathOf(name, fileSystem);
        try {
            return (followed ? FileStat.ofTarget(path) : FileStat.of(path)).digest() == digest;
        } catch (DiskException e) {
            return e.isAbsence() && digest == ABSENT;
        }
    }
}
