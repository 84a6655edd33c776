package pibmo.recall.history.store;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;

/**
 * Makes a conversation's turns of their occurrences: each turn once, however many files and machines hold it. A turn
 * follows from the occurrences of its own hash alone, so any few can be had without the others.
 */
public final class TurnMerger {
    private record Found(Occurrence turn, Chunk.Speaker speaker, long file, FileRole.Holds holds, int fileRank) {
        String agent() {
            return speaker.agent();
        }
    }

    private record Speech(boolean ofAnyAgent, int lastCall) {}

    private record Moment(long time, int lastCall) {}

    /** A turn has these marks only if all of its copies do. */
    private static final Set<Mark> OF_ALL_COPIES = EnumSet.of(Mark.QUEUED, Mark.UNCONFIRMED, Mark.INCOMPLETE);

    private final ConversationChunks chunks;
    private final long earliest;
    private final long latest;

    /** A turn that has only its file's mtime, which is often that of a later copy, is put between the two times. */
    public TurnMerger(ConversationChunks chunks, long earliest, long latest) {
        this.chunks = chunks;
        this.earliest = earliest;
        this.latest = latest;
    }

    /** The id that a turn has if it is the conversation's own, or has an id from its client. */
    public static long idOf(String session, long hash, int saidBefore) {
        return Text.hash(session, hash + " " + saidBefore);
    }

    /** In the order in which they happened, with the titles among them. Only the whole list shows every rewind. */
    public List<TurnLocation> turns(LongPredicate hashes) {
        Map<Long, List<Found>> byHash = new HashMap<>();
        for (Chunk chunk : chunks.all()) {
            int rank = chunks.rankOf(chunk.file());
            FileRole.Holds holds = chunks.files().get(rank).role().holds();
            for (Occurrence turn : chunk.turns()) {
                if (hashes.test(turn.hash())) {
                    byHash.computeIfAbsent(turn.hash(), hash -> new ArrayList<>(1))
                            .add(new Found(turn, chunk.speaker(), chunk.file(), holds, rank));
                }
            }
        }
        List<TurnLocation> merged = new ArrayList<>(byHash.size());
        byHash.values().forEach(equal -> merge(equal, merged));
        if (chunks.hasOwnTranscript()) {
            merged.removeIf(turn -> turn.has(Mark.INCOMPLETE));
        }
        return Rewinds.mark(TurnOrder.sort(chunks, merged));
    }

    private void merge(List<Found> equal, List<TurnLocation> merged) {
        if (equal.size() == 1) {
            merged.add(turnOf(equal, 0));
            return;
        }
        Set<Found> replays = takeRetracted(equal);
        equal.sort(TurnMerger::byStanding);
        Map<String, Integer> said = new HashMap<>();
        for (List<Found> copies : joinQueued(divide(equal, replays))) {
            merged.add(turnOf(copies, said.merge(numberedWith(copies.get(0)), 1, Integer::sum) - 1));
        }
    }

    /** Takes the retractions out of a list in the files' order, and gives the records that they retract. */
    private static Set<Found> takeRetracted(List<Found> equal) {
        Set<Found> replays = new HashSet<>();
        for (int at = 1; at < equal.size(); at++) {
            if (equal.get(at).turn.has(Mark.RETRACTS)) {
                replays.add(equal.get(at - 1));
            }
        }
        equal.removeIf(found -> found.turn.has(Mark.RETRACTS));
        return replays;
    }

    /** Makes one turn of what went into a queue and what came out, at the place where it came out. */
    private static List<List<Found>> joinQueued(List<List<Found>> turns) {
        Deque<List<Found>> waiting = new ArrayDeque<>();
        for (List<Found> copies : turns) {
            Set<Mark> marks = marksOf(copies);
            if (marks.contains(Mark.QUEUED)) {
                waiting.push(copies);
            } else if (marks.contains(Mark.DELIVERED)
                    && !waiting.isEmpty()
                    && copies.stream().noneMatch(copy -> copy.turn.has(Mark.QUEUED))) {
                List<Found> queued = waiting.pop();
                copies.addAll(queued);
                queued.clear();
            }
        }
        turns.removeIf(List::isEmpty);
        return turns;
    }

    /** Tells the copies of one turn from the turns that say the same again. */
    private static List<List<Found>> divide(List<Found> equal, Set<Found> replays) {
        List<List<Found>> turns = new ArrayList<>();
        Map<Speech, List<Found>> lastSaid = new HashMap<>();
        Map<Moment, List<Found>> atMoment = new HashMap<>();
        Map<Integer, String> callers = new HashMap<>();
        for (Found next : equal) {
            // A subagent's file may start with its parent's turns, but a parent's never repeats a subagent's.
            Speech speech = new Speech(!next.agent().isEmpty(), next.turn.lastCall());
            Moment moment = new Moment(next.turn.time(), next.turn.lastCall());
            // The output of another agent's call is such a repeat, and answers no new call.
            boolean repeated = speech.lastCall != 0
                    && !callers.computeIfAbsent(speech.lastCall, call -> next.agent())
                            .equals(next.agent());
            List<Found> last = repeated ? turns.get(turns.size() - 1) : lastSaid.get(speech);
            List<Found> copies =
                    last != null && next.turn.time() - last.get(0).turn.time() <= next.turn.copyWindow()
                            ? last
                            : atMoment.get(moment);
            if (!turns.isEmpty() && (!canRecur(next, equal.get(0)) || (!replays.isEmpty() && replays.contains(next)))) {
                copies = turns.get(0);
            } else if (copies == null) {
                copies = new ArrayList<>(2);
                turns.add(copies);
                lastSaid.put(speech, copies);
                lastSaid.put(new Speech(true, speech.lastCall), copies);
                atMoment.put(moment, copies);
            }
            copies.add(next);
        }
        return turns;
    }

    /** Whether the same words at another time are another turn. A list of prompts says so only if no transcript does. */
    private static boolean canRecur(Found found, Found foremost) {
        return found.turn.timed()
                && found.turn.copyWindow() != Turn.ANY_TIME
                && (found.holds == FileRole.Holds.TRANSCRIPT
                        || (found.holds == FileRole.Holds.PROMPTS && foremost.holds == found.holds));
    }

    private TurnLocation turnOf(List<Found> copies, int saidBefore) {
        Found first = copies.get(0);
        String agent = numberedWith(first);
        TurnLocation.Copy lead = new TurnLocation.Copy(first.file, first.turn);
        long time = first.turn.timed() ? first.turn.time() : Math.max(earliest, Math.min(latest, first.turn.time()));
        int call = 0;
        for (Found copy : copies) {
            call = call == 0 ? copy.turn.call() : call;
        }
        return new TurnLocation(
                idOf(
                        agent.isEmpty() ? chunks.session() : chunks.session() + "/" + agent,
                        first.turn.hash(),
                        saidBefore),
                chunks.conversation(),
                Instant.ofEpochMilli(time),
                first.agent(),
                marksOf(copies),
                call,
                lead,
                copies.size() == 1
                        ? List.of(lead)
                        : first.turn.has(Mark.REVISABLE) ? latestFirst(copies) : longestFirst(copies));
    }

    private static Set<Mark> marksOf(List<Found> copies) {
        if (copies.size() == 1) {
            return copies.get(0).turn.marks();
        }
        Set<Mark> marks = EnumSet.noneOf(Mark.class);
        copies.forEach(copy -> marks.addAll(copy.turn.marks()));
        marks.removeIf(mark -> OF_ALL_COPIES.contains(mark) && !copies.stream().allMatch(copy -> copy.turn.has(mark)));
        return marks;
    }

    private static List<TurnLocation.Copy> longestFirst(List<Found> copies) {
        return copies.stream()
                .sorted((one, other) -> Integer.compare(other.turn.length(), one.turn.length()))
                .map(copy -> new TurnLocation.Copy(copy.file, copy.turn))
                .toList();
    }

    /** A subagent's messages are counted apart, so that what its parent says later leaves their refs alone. */
    private static String numberedWith(Found found) {
        return found.turn.copyWindow() == Turn.ANY_TIME ? "" : found.agent();
    }

    private static List<TurnLocation.Copy> latestFirst(List<Found> copies) {
        return copies.stream()
                .sorted(Collections.reverseOrder(TurnMerger::byPlace))
                .map(copy -> new TurnLocation.Copy(copy.file, copy.turn))
                .toList();
    }

    /** A transcript's record before a list of prompts, the earlier before the later, and the conversation's own before a subagent's or a fork's. */
    private static int byStanding(Found one, Found other) {
        int order = one.holds.compareTo(other.holds);
        order = order != 0 ? order : Boolean.compare(other.turn.timed(), one.turn.timed());
        order = order != 0 ? order : Long.compare(one.turn.time(), other.turn.time());
        order = order != 0
                ? order
                : Boolean.compare(other.agent().isEmpty(), one.agent().isEmpty());
        order = order != 0 ? order : Boolean.compare(other.speaker.own(), one.speaker.own());
        return order != 0 ? order : byPlace(one, other);
    }

    private static int byPlace(Found one, Found other) {
        int order = Integer.compare(one.fileRank, other.fileRank);
        order = order != 0 ? order : Long.compare(one.turn.offset(), other.turn.offset());
        return order != 0 ? order : Integer.compare(one.turn.number(), other.turn.number());
    }
}
