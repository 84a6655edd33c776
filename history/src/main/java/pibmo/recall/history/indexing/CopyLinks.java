package pibmo.recall.history.indexing;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.ConversationChunks;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.Occurrence;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.Tag;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.history.store.TurnMerger;
import pibmo.recall.transcript.Role;

/** Finds the turns that a conversation repeats from another without saying so. The one that had them first keeps them. */
record CopyLinks(Store store, SortedMap<Long, ConversationRow> rows, Changes changes) {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    private record Said(long time, long hash) implements Comparable<Said> {
        @Override
        public int compareTo(Said other) {
            return time == other.time ? Long.compare(hash, other.hash) : Long.compare(time, other.time);
        }
    }

    /**
     * A conversation's timed turns. Of two, the earlier began first, or else was archived first, or else went on first
     * from what they share. That order has no circles, so some conversation always shows a turn.
     */
    private record Timeline(ConversationRow row, long keptInHour, NavigableSet<Said> turns)
            implements Comparable<Timeline> {
        @Override
        public int compareTo(Timeline other) {
            int order = Long.compare(turns.first().time, other.turns.first().time);
            order = order != 0 ? order : Long.compare(keptInHour, other.keptInHour);
            order = order != 0 ? order : Arrays.compare(turns.toArray(Said[]::new), other.turns.toArray(Said[]::new));
            return order != 0 ? order : Long.compare(row.key(), other.row.key());
        }

        /** The time up to which the other has all of these turns, or 0. */
        long sharedUntil(Timeline other) {
            long until = turns.stream()
                    .filter(turn -> !other.turns.contains(turn))
                    .findFirst()
                    .map(own -> own.time - 1)
                    .orElse(turns.last().time);
            return until < turns.first().time ? 0 : until;
        }
    }

    /** Takes the key of the row's parent, or 0. */
    ConversationRow.Copied copiedBy(ConversationRow row, long parent) {
        return switch (row.holds()) {
            case SAVED_COPY -> ofSavedChat(row);
            // A transcript has the paste in its prompt.
            case PASTE ->
                parent != 0 && requireNonNull(rows.get(parent)).holds() == FileRole.Holds.TRANSCRIPT
                        ? ConversationRow.Copied.ALL
                        : ConversationRow.Copied.NONE;
            default -> ofContinuation(row);
        };
    }

    /** A client may go on under a new id, in a file that starts with the same records. */
    private ConversationRow.Copied ofContinuation(ConversationRow row) {
        int anchor = row.facts().ends().firstPrompt();
        ConversationRow.Copied known = row.links().copied();
        if (anchor == 0 || !changes.concern(row, anchor, ConversationRow.keyOf(row.client(), known.origin()))) {
            return known;
        }
        List<Timeline> others = store.chunks(Tag.PROMPT_AT.of(anchor), hash -> false).stream()
                .filter(chunk -> chunk.client().equals(row.client()) && chunk.conversation() != row.key())
                .map(Chunk::conversation)
                .distinct()
                .flatMap(other -> timelineOf(other).stream())
                .sorted()
                .toList();
        ConversationRow.Copied most = ConversationRow.Copied.NONE;
        Timeline own = others.isEmpty() ? null : timelineOf(row.key()).orElse(null);
        for (Timeline other : others) {
            if (own != null && other.compareTo(own) < 0 && own.sharedUntil(other) > most.until()) {
                most = new ConversationRow.Copied(Set.of(), own.sharedUntil(other), other.row.id());
            }
        }
        return most;
    }

    private Optional<Timeline> timelineOf(long conversation) {
        ConversationChunks chunks = new ConversationChunks(store, conversation, hash -> true);
        NavigableSet<Said> turns = new TreeSet<>();
        for (TurnLocation turn : new TurnMerger(chunks, Long.MIN_VALUE, Long.MAX_VALUE).turns(hash -> true)) {
            if (turn.first().turn().timed() && turn.role() != Role.TITLE) {
                turns.add(new Said(turn.first().turn().time(), turn.hash()));
            }
        }
        long kept = chunks.files().get(0).file().origin().kept();
        return turns.isEmpty()
                ? Optional.empty()
                : Optional.of(new Timeline(requireNonNull(rows.get(conversation)), kept / HOUR, turns));
    }

    /** A saved chat has neither ids nor times, so it is compared with all of its project. */
    private ConversationRow.Copied ofSavedChat(ConversationRow saved) {
        List<Long> others = rows.values().stream()
                .filter(row ->
                        row.client().equals(saved.client()) && row.projectKey().equals(saved.projectKey()))
                .filter(row -> row.holds() != FileRole.Holds.SAVED_COPY || row.key() < saved.key())
                .map(ConversationRow::key)
                .toList();
        if (!changes.conversations().contains(saved.key())
                && others.stream().noneMatch(changes.conversations()::contains)) {
            return saved.links().copied();
        }
        Set<Long> own = hashesIn(saved.key(), hash -> true).collect(Collectors.toSet());
        return new ConversationRow.Copied(
                others.stream().flatMap(other -> hashesIn(other, own::contains)).collect(Collectors.toSet()), 0, "");
    }

    private Stream<Long> hashesIn(long conversation, LongPredicate wanted) {
        return store.chunks(Tag.CHUNK_OF.of(conversation), wanted).stream()
                .flatMap(chunk -> chunk.turns().stream())
                .map(Occurrence::hash);
    }
}
