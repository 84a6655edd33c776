package pibmo.recall.agent.ledger;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.root.Subtree;

/** What a subtree's ledger records at one moment. It needs no database and no lock, so it serves any copy. */
public final class Manifest {
    /**
     * A stored file.
     *
     * @param state all of it that is recorded
     * @param sequence of the line that first recorded that much
     * @param earlier the shorter states that it had
     */
    public record Item(FileId file, State.Stored state, long sequence, List<Content> earlier) {
        public RelativePath stored() {
            return state.path();
        }

        public Content content() {
            return state.content();
        }

        public long length() {
            return content().length();
        }
    }

    private record Mark(long sequence, int checksum) {}

    private final List<LedgerFile> months;
    private final Continuity continuity = new Continuity();
    private final Map<RelativePath, Item> items = new LinkedHashMap<>();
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
    public boolean hasLinesBeyond(Manifest other, long limit) {
        return sequences.stream().anyMatch(sequence -> sequence <= limit && !other.has(sequence));
    }

    private void add(Entry entry, byte[] line) {
        lines.add(new Mark(entry.sequence(), Arrays.hashCode(line)));
        sequences.add(entry.sequence());
        if (entry.change().state() instanceof State.Stored state) {
            Item known = items.get(state.path());
            if (known == null) {
                items.put(state.path(), new Item(entry.file(), state, entry.sequence(), new ArrayList<>(0)));
            } else if (state.content().length() > known.length()) {
                known.earlier().add(known.content());
                items.put(state.path(), new Item(entry.file(), state, entry.sequence(), known.earlier()));
            }
        }
    }
}
