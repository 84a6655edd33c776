package pibmo.recall.history.indexing;

import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.files.Membership;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.ConversationChunks;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.Facts;
import pibmo.recall.history.store.IndexedFile;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.Tag;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.history.store.TurnMerger;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;

/** Sums a conversation up from its chunks and files. */
final class RowMaker {
    private RowMaker() {}

    /** Leaves out the turns that are copied. The row has no other links yet. */
    static ConversationRow rowOf(Store store, ConversationChunks chunks, ConversationRow.Copied copied) {
        Chunk lead = chunks.all().get(0);
        List<TurnLocation> turns = new TurnMerger(chunks, Long.MIN_VALUE, Long.MAX_VALUE)
                .turns(hash -> true).stream()
                        .filter(turn -> turn.role() != Role.TITLE && !copied.covers(turn))
                        .toList();
        // An mtime dates only a conversation that has no date of its own.
        boolean isDated = turns.stream().anyMatch(turn -> turn.first().turn().timed());
        LongSummaryStatistics times = turns.stream()
                .filter(turn -> !isDated || turn.first().turn().timed())
                .mapToLong(turn -> turn.time().toEpochMilli())
                .summaryStatistics();
        return new ConversationRow(
                lead.client(),
                lead.session(),
                chunks.files().get(0).role().holds(),
                chunks.files().stream()
                        .map(file -> file.role().projectKey())
                        .filter(key -> !key.isEmpty())
                        .findFirst()
                        .orElse(""),
                chunks.all().stream().map(Chunk::facts).reduce(Facts.NONE, Facts::then),
                turns.isEmpty() ? 0 : times.getMin(),
                turns.isEmpty() ? 0 : times.getMax(),
                turns.size(),
                turns.stream()
                        .filter(turn -> turn.role().isSpoken())
                        .mapToLong(TurnLocation::length)
                        .sum(),
                turns.stream().anyMatch(turn -> turn.has(Mark.REWOUND)),
                presenceOf(store, chunks, lead.conversation()),
                new ConversationRow.Links("", 0, "", copied));
    }

    private static ConversationRow.Presence presenceOf(Store store, ConversationChunks chunks, long conversation) {
        List<ConversationChunks.RankedFile> members = store.files(Tag.MEMBER_OF.of(conversation)).stream()
                .map(file -> store.file(file.key()))
                .sorted()
                .toList();
        List<ConversationChunks.RankedFile> essential = Membership.essential(
                members, file -> file.file().reading().member().orElseThrow());
        List<ConversationChunks.RankedFile> own = essential.isEmpty() ? standIns(chunks, members) : essential;
        List<ConversationChunks.RankedFile> there = own.stream()
                .filter(file -> file.file().status().state() == IndexedFile.State.THERE)
                .toList();
        Set<String> kept = there.stream().map(file -> file.role().identity()).collect(Collectors.toSet());
        List<RelativePath> gone = own.stream()
                .filter(file -> essential.isEmpty()
                        ? there.isEmpty()
                        : !kept.contains(file.role().identity()))
                .map(file -> file.role().path())
                .distinct()
                .toList();
        return new ConversationRow.Presence(
                machinesOf(Stream.of(there, own, chunks.files()).flatMap(List::stream)),
                gone.isEmpty() ? machinesOf(there.stream()) : List.of(),
                (there.isEmpty() ? own : there)
                        .stream()
                                .max(Comparator.comparingLong(
                                        file -> file.file().status().sequence()))
                                .map(file -> file.role().path()),
                gone);
    }

    /** For a conversation without an essential file: those with its turns, or else its own list of prompts. */
    private static List<ConversationChunks.RankedFile> standIns(
            ConversationChunks chunks, List<ConversationChunks.RankedFile> members) {
        return chunks.ownFiles().isEmpty()
                ? members.stream()
                        .filter(file -> file.role().holds() == FileRole.Holds.PROMPTS)
                        .toList()
                : chunks.ownFiles();
    }

    private static List<String> machinesOf(Stream<ConversationChunks.RankedFile> files) {
        return files.map(file -> file.file().machine()).distinct().toList();
    }
}
