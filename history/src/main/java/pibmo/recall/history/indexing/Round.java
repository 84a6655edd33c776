package pibmo.recall.history.indexing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.apache.lucene.index.Term;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.ConversationChunks;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.IndexState;
import pibmo.recall.history.store.IndexedFile;
import pibmo.recall.history.store.ModelRequest;
import pibmo.recall.history.store.Occurrence;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.StoreWriter;
import pibmo.recall.history.store.Tag;

/** Notes what the files of one commit change, so that each text is indexed once, and none outlives its turns. */
final class Round {
    private final StoreWriter writer;
    private final Store before;
    private final Predicate<String> wanted;
    private final Set<Long> touched = ConcurrentHashMap.newKeySet();
    private final Map<Long, Set<Long>> texts = new ConcurrentHashMap<>();
    private final Set<Long> doubtful = ConcurrentHashMap.newKeySet();

    /** Only the texts that are {@code wanted} are indexed. */
    Round(StoreWriter writer, Store before, Predicate<String> wanted) {
        this.writer = writer;
        this.before = before;
        this.wanted = wanted;
    }

    void add(Chunk chunk, List<ModelRequest> requests) {
        touch(chunk.conversation());
        writer.add(chunk);
        if (!requests.isEmpty()) {
            writer.add(
                    new ModelRequest.Batch(chunk.client(), chunk.conversation(), chunk.file(), requests),
                    chunk.speaker().settled());
        }
    }

    /** Tells whether the conversation lacks the turn's text. If so, the caller must add it. */
    boolean claimText(long conversation, Occurrence turn) {
        return texts.computeIfAbsent(conversation, this::textsOf).add(turn.textKey(conversation));
    }

    void addText(String client, long conversation, Occurrence turn, String masked) {
        if (wanted.test(masked)) {
            writer.addText(client, conversation, turn, masked);
        }
    }

    /** Removes all that a file gave, or only what its next reading replaces. */
    void removeChunks(IndexedFile file, boolean all) {
        Term tag = (all ? Tag.CHUNK_IN : Tag.TAIL_IN).of(file.key());
        List<Chunk> chunks = before.chunks(tag, hash -> true);
        for (Chunk chunk : chunks) {
            long conversation = chunk.conversation();
            touch(conversation);
            chunk.turns().forEach(turn -> doubtful.add(turn.textKey(conversation)));
        }
        if (!chunks.isEmpty()) {
            writer.delete(tag);
            writer.delete((all ? Tag.REQUESTS_IN : Tag.TAIL_REQUESTS_IN).of(file.key()));
        }
    }

    /** Has a conversation's row made again. */
    void touch(long conversation) {
        touched.add(conversation);
    }

    void touchAllIn(IndexedFile file) {
        before.chunks(Tag.CHUNK_IN.of(file.key()), hash -> false).forEach(chunk -> touch(chunk.conversation()));
    }

    /** Makes the rows of the conversations that have changed, and gives the state to commit. */
    IndexState finish() {
        texts.clear();
        Store store = writer.view(before.state());
        Map<Long, ConversationRow> stored = new HashMap<>();
        store.allRows().forEach(row -> stored.put(row.key(), row));
        Map<Long, ConversationRow> rows = new ConcurrentHashMap<>(stored);
        Changes changes = new Changes(touched, ConcurrentHashMap.newKeySet());
        Workers.forEach(touched, Indexer.THREADS, conversation -> {
            ConversationChunks chunks = new ConversationChunks(store, conversation, hash -> true);
            changes.note(chunks);
            if (!doubtful.isEmpty()) {
                chunks.all()
                        .forEach(chunk -> chunk.turns().forEach(turn -> doubtful.remove(turn.textKey(conversation))));
            }
            if (chunks.all().isEmpty()) {
                rows.remove(conversation);
                writer.delete(Tag.ROW.of(conversation));
            } else {
                rows.put(conversation, RowMaker.rowOf(store, chunks, ConversationRow.Copied.NONE));
            }
        });
        writer.deleteTexts(doubtful);
        long listed = 0;
        long turns = 0;
        long spoken = 0;
        for (ConversationRow row : new Linker(store, rows.values(), changes).linked()) {
            listed += row.isListed() ? 1 : 0;
            turns += row.turns();
            spoken += row.spoken();
            if (!row.equals(stored.get(row.key()))) {
                writer.put(row);
            }
        }
        return new IndexState(
                store.state().parsers(),
                store.state().ledgers(),
                listed,
                turns,
                spoken,
                store.state().forgotten());
    }

    private Set<Long> textsOf(long conversation) {
        Set<Long> keys = ConcurrentHashMap.newKeySet();
        for (Chunk chunk : before.chunks(Tag.CHUNK_OF.of(conversation), hash -> true)) {
            chunk.turns().forEach(turn -> keys.add(turn.textKey(conversation)));
        }
        return keys;
    }
}
