package pibmo.recall.agent.ledger;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.root.Subtree;

/**
 * Holds what a subtree's ledger records: each stored file, and each source file's last state. Verifying, consolidating,
 * indexing and restoring all work from this one fold. It needs no database and no lock, so it serves any copy.
 */
public final class Manifest {
    /**
     * A stored file.
     *
     * @param first the line that recorded it first, {@code grown} the one that first recorded that much, and {@code seen}
     *     the last that found that much to be the source's state
     * @param earlier the shorter states that it had
     */
    public record Item(Entry first, Entry grown, Entry seen, List<Content> earlier) {
        public FileId file() {
            return grown.file();
        }

        /** All of it that is recorded. */
        public State.Stored state() {
            return (State.Stored) grown.change().state();
        }

        public long sequence() {
            return grown.sequence();
        }

        public RelativePath stored() {
            return state().path();
        }

        public Content content() {
            return state().content();
        }

        public long length() {
            return content().length();
        }
    }

    /**
     * A source's file.
     *
     * @param last its last line
     * @param current the line of its last state that was not empty, or else of an empty one; absent for a mere link
     * @param versions its stored files, the oldest first
     */
    public record SourceEntry(Entry last, Optional<Entry> current, List<RelativePath> versions) {
        /** Whether this version holds the file's last state that was not empty. */
        public boolean isCurrent(RelativePath stored) {
            return current.filter(line -> line.change().state() instanceof State.Stored state
                            && state.path().equals(stored))
                    .isPresent();
        }

        /** Whether the source has no file at that path any more. */
        public boolean isGone() {
            return last.change().action() == Action.VANISHED || last.change().action() == Action.LINKED;
        }
    }

    private record Mark(long sequence, int checksum) {}

    private final List<LedgerFile> months;
    private final Continuity continuity = new Continuity();
    private final Map<RelativePath, Item> items = new LinkedHashMap<>();
    private final Map<FileId, SourceEntry> files = new LinkedHashMap<>();
    private final Set<Mark> lines = new HashSet<>();
    private final Set<Long> sequences = new HashSet<>();

    private Manifest(List<LedgerFile> months) {
        this.months = months;
    }

    /** Runs {@code step} for each line. */
    public static Manifest take(Subtree subtree, Runnable step) throws DiskException {
        Manifest manifest = new Manifest(new Ledger(subtree).months());
        for (LedgerFile month : manifest.months) {
            month.read(0, manifest.continuity, (entry, line) -> {
                step.run();
                manifest.add(entry, line);
            });
        }
        return manifest;
    }

    /** Of only some lines: those that {@code wanted} accepts, and that start at or after an offset in their month. */
    public static Manifest take(List<LedgerFile> months, ToLongFunction<LedgerFile> offset, Predicate<Entry> wanted)
            throws DiskException {
        Manifest manifest = new Manifest(months);
        for (LedgerFile month : months) {
            month.readFrom(offset.applyAsLong(month), (entry, line) -> {
                if (wanted.test(entry)) {
                    manifest.fold(entry);
                }
            });
        }
        return manifest;
    }

    public Collection<SourceEntry> files() {
        return files.values();
    }

    /** Takes one of a source file's versions. */
    public Item item(RelativePath stored) {
        return requireNonNull(items.get(stored));
    }

    public List<LedgerFile> months() {
        return months;
    }

    /** In the order in which they were first recorded. */
    public Collection<Item> items() {
        return items.values();
    }

    public Set<RelativePath> storedPaths() {
        return items.keySet();
    }

    public long lastSequence() {
        return continuity.lastSequence();
    }

    public long lostLines() {
        return continuity.lostLines();
    }

    public long damagedLines() {
        return continuity.damagedLines();
    }

    public boolean has(long sequence) {
        return sequences.contains(sequence);
    }

    /** Whether a line from another copy has a number that this ledger gave to a different one. */
    public boolean contradicts(Entry entry, byte[] line) {
        return has(entry.sequence()) && !lines.contains(new Mark(entry.sequence(), Arrays.hashCode(line)));
    }

    /** Whether the two ledgers tell different stories, so that two writers have used one name. */
    public boolean contradicts(Manifest other) {
        return other.lines.stream().anyMatch(line -> has(line.sequence()) && !lines.contains(line));
    }

    /** Whether this has a line, numbered up to a limit, that the other lacks. */
    public boolean hasLinesBeyond(Manifest other, long limit, Set<Long> ignored) {
        return sequences.stream()
                .anyMatch(sequence -> sequence <= limit && !other.has(sequence) && !ignored.contains(sequence));
    }

    private void add(Entry entry, byte[] line) {
        lines.add(new Mark(entry.sequence(), Arrays.hashCode(line)));
        sequences.add(entry.sequence());
        fold(entry);
    }

    private void fold(Entry entry) {
        SourceEntry known = files.getOrDefault(entry.file(), new SourceEntry(entry, Optional.empty(), List.of()));
        Optional<Entry> current = known.current();
        List<RelativePath> versions = known.versions();
        if (entry.change().state() instanceof State.Stored state) {
            if (fold(entry, state)) {
                versions = Stream.concat(versions.stream(), Stream.of(state.path()))
                        .toList();
            }
            if (current.isEmpty()
                    || (entry.change().action() != Action.VANISHED
                            && state.content().length() > 0)) {
                current = Optional.of(entry);
            }
        }
        files.put(entry.file(), new SourceEntry(entry, current, versions));
    }

    /** Tells whether the stored file is a new one. */
    private boolean fold(Entry entry, State.Stored state) {
        Item known = items.get(state.path());
        if (known == null) {
            items.put(state.path(), new Item(entry, entry, entry, new ArrayList<>(0)));
        } else if (state.content().length() > known.length()) {
            known.earlier().add(known.content());
            items.put(state.path(), new Item(known.first(), entry, entry, known.earlier()));
        } else if (state.content().length() == known.length() && entry.change().action() != Action.VANISHED) {
            items.put(state.path(), new Item(known.first(), known.grown(), entry, known.earlier()));
        }
        return known == null;
    }
}
