package pibmo.recall.history.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import pibmo.recall.clients.api.FileRole;

/** Holds a conversation's chunks and their files, in an order that depends on the archive alone. */
public final class ConversationChunks {
    /** A file with its role, which costs something to work out. */
    public record RankedFile(IndexedFile file, FileRole role) implements Comparable<RankedFile> {
        /** Transcripts first, of them the main ones, and then as they were kept. */
        @Override
        public int compareTo(RankedFile other) {
            int order = role.holds().compareTo(other.role.holds());
            order = order != 0 ? order : role.part().compareTo(other.role.part());
            order = order != 0
                    ? order
                    : Long.compare(file.origin().kept(), other.file.origin().kept());
            order = order != 0 ? order : file.machine().compareTo(other.file.machine());
            return order != 0
                    ? order
                    : file.content().stored().compareTo(other.file.content().stored());
        }
    }

    private final long conversation;
    private final List<Chunk> chunks;
    private final List<RankedFile> files = new ArrayList<>();
    private final Map<Long, Integer> ranks = new HashMap<>();

    /** With only the turns whose hashes are wanted. */
    public ConversationChunks(Store store, long conversation, LongPredicate hashes) {
        this.conversation = conversation;
        chunks = store.chunks(Tag.CHUNK_OF.of(conversation), hashes);
        for (Chunk chunk : chunks) {
            if (ranks.put(chunk.file(), 0) == null) {
                files.add(store.file(chunk.file()));
            }
        }
        Collections.sort(files);
        for (int rank = 0; rank < files.size(); rank++) {
            ranks.put(files.get(rank).file().key(), rank);
        }
        chunks.sort((one, other) -> {
            int order = Integer.compare(rankOf(one.file()), rankOf(other.file()));
            order = order != 0 ? order : Long.compare(one.offset(), other.offset());
            return order != 0 ? order : Integer.compare(one.number(), other.number());
        });
    }

    public List<Chunk> all() {
        return chunks;
    }

    public List<RankedFile> files() {
        return files;
    }

    /** The files that hold the conversation's own turns. */
    public List<RankedFile> ownFiles() {
        return chunks.stream()
                .filter(chunk -> chunk.speaker().own())
                .map(chunk -> rankOf(chunk.file()))
                .distinct()
                .map(files::get)
                .toList();
    }

    /** Whether more is left of it than its subagents and lists of prompts. */
    public boolean hasOwnTranscript() {
        for (Chunk chunk : chunks) {
            if (chunk.speaker().own() && holdsOf(chunk.file()) == FileRole.Holds.TRANSCRIPT) {
                return true;
            }
        }
        return false;
    }

    long conversation() {
        return conversation;
    }

    String session() {
        return chunks.get(0).session();
    }

    int rankOf(long file) {
        return requireNonNull(ranks.get(file));
    }

    FileRole.Holds holdsOf(long file) {
        return files.get(rankOf(file)).role().holds();
    }
}
