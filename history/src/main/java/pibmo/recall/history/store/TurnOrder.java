package pibmo.recall.history.store;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;

/** Puts a conversation's turns in order. Times decide only between files, since clients' clocks and stamps go back. */
final class TurnOrder {
    private record Place(long time, int file, TurnLocation turn) implements Comparable<Place> {
        @Override
        public int compareTo(Place other) {
            Occurrence own = turn.first().turn();
            Occurrence others = other.turn.first().turn();
            int order = Long.compare(time, other.time);
            order = order != 0 ? order : Integer.compare(file, other.file);
            order = order != 0 ? order : Long.compare(own.offset(), others.offset());
            return order != 0 ? order : Integer.compare(own.number(), others.number());
        }
    }

    /** The calls that one agent has made together, while nothing but their outputs has followed. */
    private static final class Batch {
        final Map<Long, List<TurnLocation>> calls = new HashMap<>();
        boolean answered;
    }

    private TurnOrder() {}

    static List<TurnLocation> sort(ConversationChunks chunks, List<TurnLocation> turns) {
        IdentityHashMap<Occurrence, Long> corrected = correctedTimes(chunks);
        List<Place> places = new ArrayList<>(turns.size());
        for (TurnLocation turn : turns) {
            long time = corrected.getOrDefault(turn.first().turn(), turn.time().toEpochMilli());
            places.add(new Place(time, chunks.rankOf(turn.file()), turn));
        }
        Collections.sort(places);
        List<TurnLocation> sorted = new ArrayList<>(places.size());
        places.forEach(place -> sorted.add(place.turn));
        return withSavedOutputsInPlace(withOutputsAfterTheirCalls(withCallsFirst(sorted)));
    }

    /** The times that keep a transcript's records in their order, for those whose own would not. */
    private static IdentityHashMap<Occurrence, Long> correctedTimes(ConversationChunks chunks) {
        IdentityHashMap<Occurrence, Long> corrected = new IdentityHashMap<>();
        List<Occurrence> untimed = new ArrayList<>();
        long file = 0;
        long reached = 0;
        for (Chunk chunk : chunks.all()) {
            if (chunks.holdsOf(chunk.file()) != FileRole.Holds.TRANSCRIPT) {
                continue;
            }
            if (chunk.file() != file) {
                file = chunk.file();
                reached = Long.MIN_VALUE;
                untimed.clear();
            }
            for (Occurrence turn : chunk.turns()) {
                if (!turn.timed()) {
                    untimed.add(turn);
                } else if (turn.time() < reached) {
                    corrected.put(turn, reached);
                } else {
                    reached = turn.time();
                    for (Occurrence earlier : untimed) {
                        corrected.put(earlier, reached);
                    }
                    untimed.clear();
                }
            }
        }
        return corrected;
    }

    /** A client may write a quick tool's output before the call. */
    private static List<TurnLocation> withCallsFirst(List<TurnLocation> turns) {
        Map<Long, List<TurnLocation>> early = new HashMap<>();
        for (TurnLocation turn : turns) {
            if (turn.isCall() && turn.call() != 0) {
                early.put(turn.call(), new ArrayList<>(0));
            }
        }
        List<TurnLocation> ordered = new ArrayList<>(turns.size());
        for (TurnLocation turn : turns) {
            List<TurnLocation> waiting = early.get(turn.call());
            if (waiting != null && !turn.isCall()) {
                waiting.add(turn);
                continue;
            }
            ordered.add(turn);
            if (waiting != null) {
                ordered.addAll(waiting);
                early.remove(turn.call());
            }
        }
        return ordered;
    }

    /** Calls that were made together are answered in any order. An output that comes later than that stays where it is. */
    private static List<TurnLocation> withOutputsAfterTheirCalls(List<TurnLocation> turns) {
        List<List<TurnLocation>> steps = new ArrayList<>(turns.size());
        Map<String, Batch> batches = new HashMap<>();
        for (TurnLocation turn : turns) {
            Batch batch = batches.get(turn.agent());
            if (batch == null || (turn.isCall() ? batch.answered : turn.role() != Role.TOOL_OUTPUT)) {
                batch = new Batch();
                batches.put(turn.agent(), batch);
            }
            List<TurnLocation> step = turn.role() == Role.TOOL_OUTPUT ? batch.calls.get(turn.call()) : null;
            if (step == null) {
                step = new ArrayList<>(2);
                steps.add(step);
            }
            step.add(turn);
            batch.answered |= turn.role() == Role.TOOL_OUTPUT;
            if (turn.isCall() && turn.call() != 0) {
                batch.calls.put(turn.call(), step);
            }
        }
        List<TurnLocation> grouped = new ArrayList<>(turns.size());
        steps.forEach(grouped::addAll);
        return grouped;
    }

    /** An output that was saved in a file of its own follows the start of it that the transcript has. */
    private static List<TurnLocation> withSavedOutputsInPlace(List<TurnLocation> turns) {
        Map<Integer, List<TurnLocation>> saved = new HashMap<>();
        Set<Integer> previewed = new HashSet<>();
        for (TurnLocation turn : turns) {
            if (isSaved(turn)) {
                saved.computeIfAbsent(savedFileOf(turn), file -> new ArrayList<>())
                        .add(turn);
            } else if (savedFileOf(turn) != 0) {
                previewed.add(savedFileOf(turn));
            }
        }
        List<TurnLocation> placed = new ArrayList<>(turns.size());
        for (TurnLocation turn : turns) {
            if (!previewed.contains(savedFileOf(turn))) {
                placed.add(turn);
            } else if (!isSaved(turn)) {
                placed.add(turn);
                for (TurnLocation whole : saved.getOrDefault(savedFileOf(turn), List.of())) {
                    placed.add(whole.continuing(turn));
                }
                saved.remove(savedFileOf(turn));
            }
        }
        return placed;
    }

    private static boolean isSaved(TurnLocation turn) {
        return turn.tool().equals(Turn.SAVED);
    }

    private static int savedFileOf(TurnLocation turn) {
        return turn.role() == Role.TOOL_OUTPUT ? turn.first().turn().anchor() : 0;
    }
}
