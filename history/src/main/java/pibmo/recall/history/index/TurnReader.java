package pibmo.recall.history.index;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.history.files.ForgettingParser;
import pibmo.recall.history.store.ConversationChunks;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.ParsedRecord;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Turn;

/** Reads turns from the archive's own files, from whichever copy is within reach. */
final class TurnReader {
    /** The characters kept from a file that cannot be entered in the middle, so that it is not read anew for each page. */
    private static final long READ_AHEAD = 16_000_000;

    private record Wording(long hash, int digest) {
        static Wording of(TurnLocation.Copy copy) {
            return new Wording(copy.turn().hash(), copy.turn().digest());
        }
    }

    private final Store store;
    private final ArchiveReader archive;
    private final Set<Long> readBefore = new HashSet<>();
    private final Map<Wording, Turn> ahead = new HashMap<>();
    private long aheadCharacters;
    private long missed;

    TurnReader(Store store, ArchiveReader archive) {
        this.store = store;
        this.archive = archive;
    }

    /** How many turns no copy has given so far. */
    long unread() {
        return missed;
    }

    /** Leaves out a turn that no copy gives. */
    void read(Collection<TurnLocation> turns, BiConsumer<TurnLocation, Turn> found) {
        List<TurnLocation> left = new ArrayList<>(turns);
        for (int choice = 0; !left.isEmpty(); choice++) {
            Map<Long, List<TurnLocation.Copy>> byFile = new HashMap<>();
            Map<Wording, Turn> read = new HashMap<>();
            for (TurnLocation turn : left) {
                TurnLocation.Copy copy = turn.copies().get(choice);
                Turn known = ahead.get(Wording.of(copy));
                if (known != null) {
                    read.put(Wording.of(copy), known);
                } else {
                    byFile.computeIfAbsent(copy.file(), file -> new ArrayList<>())
                            .add(copy);
                }
            }
            byFile.forEach((file, copies) -> read(store.file(file), copies, read));
            List<TurnLocation> unread = new ArrayList<>();
            for (TurnLocation turn : left) {
                Turn text = read.get(Wording.of(turn.copies().get(choice)));
                if (text != null) {
                    found.accept(turn, text);
                } else if (choice + 1 < turn.copies().size()) {
                    unread.add(turn);
                } else {
                    missed++;
                }
            }
            left = unread;
        }
    }

    private void read(ConversationChunks.RankedFile file, List<TurnLocation.Copy> copies, Map<Wording, Turn> read) {
        Parser parser = ForgettingParser.masking(file.file().client(), file.role(), archive.forgotten());
        boolean goesOn = parser.readsFromStart() && !readBefore.add(file.file().key());
        archive.tryCopies(file.file().content(), in -> {
            SortedMap<Long, Set<Wording>> byOffset = new TreeMap<>();
            for (TurnLocation.Copy copy : copies) {
                if (!read.containsKey(Wording.of(copy))) {
                    byOffset.computeIfAbsent(
                                    parser.readsFromStart() ? 0 : copy.turn().offset(), offset -> new HashSet<>())
                            .add(Wording.of(copy));
                }
            }
            boolean all = true;
            for (Map.Entry<Long, Set<Wording>> place : byOffset.entrySet()) {
                Set<Wording> wanted = place.getValue();
                parser.parse(
                        in,
                        Parser.Checkpoint.at(place.getKey()),
                        record -> take(record, wanted, read, goesOn)
                                && (parser.readsFromStart() || record.offset() <= place.getKey()));
                all &= wanted.isEmpty();
            }
            return all;
        });
    }

    /** Tells whether to go on. */
    private boolean take(ParsedRecord record, Set<Wording> wanted, Map<Wording, Turn> read, boolean goesOn) {
        for (Turn turn : record.turns()) {
            Wording wording = new Wording(turn.hash(), turn.text().hashCode());
            if (wanted.remove(wording)) {
                read.put(wording, turn);
                if (goesOn && wanted.isEmpty() && aheadCharacters > READ_AHEAD / 2) {
                    ahead.clear();
                    aheadCharacters = 0;
                }
            }
            if (goesOn && wanted.isEmpty() && ahead.put(wording, turn) == null) {
                aheadCharacters += turn.text().length() + 100;
            }
        }
        return !wanted.isEmpty() || (goesOn && aheadCharacters < READ_AHEAD);
    }
}
