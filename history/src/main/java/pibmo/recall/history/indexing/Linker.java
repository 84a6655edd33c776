package pibmo.recall.history.indexing;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.store.ConversationChunks;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.Occurrence;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.Tag;

/** Works out what only other conversations can tell of each: its project's folder, its parent, and what it copies. */
final class Linker {
    private final Store store;
    private final List<ConversationRow> rows;
    private final Set<Long> touched;
    private final Map<Long, Long> parents = new HashMap<>();
    private final Map<String, String> folders = new HashMap<>();

    /** Takes every row, and the keys of those that have changed. */
    Linker(Store store, Collection<ConversationRow> all, Set<Long> touched) {
        this.store = store;
        this.rows = all.stream()
                .sorted(Comparator.comparingLong(ConversationRow::key))
                .toList();
        this.touched = touched;
        for (ConversationRow row : rows) {
            row.facts().children().stream()
                    .filter(child -> !child.equals(row.id()))
                    .forEach(child -> parents.putIfAbsent(ConversationRow.keyOf(row.client(), child), row.key()));
            if (row.holds() == FileRole.Holds.PROJECT) {
                folders.putIfAbsent(
                        row.client() + " " + row.projectKey(), row.facts().cwd());
            }
        }
        // Some files name their project only by a slug or a hash, which other conversations' folders explain.
        rows.stream()
                .map(row -> row.facts().cwd())
                .filter(folder -> !folder.isEmpty())
                .distinct()
                .sorted()
                .forEach(folder -> {
                    for (Client client : Clients.ALL) {
                        client.projectKeys(folder).forEach(key -> folders.putIfAbsent(client.id() + " " + key, folder));
                    }
                });
    }

    List<ConversationRow> linked() {
        return rows.stream()
                .map(row -> row.holds() == FileRole.Holds.SAVED_COPY ? withoutCopies(row) : row)
                .map(row -> row.with(new ConversationRow.Links(
                        row.facts().cwd().isEmpty()
                                ? folders.getOrDefault(row.client() + " " + row.projectKey(), "")
                                : "",
                        parents.getOrDefault(row.key(), 0L),
                        row.links().copied())))
                .toList();
    }

    /** A saved chat does not say which conversation it copies, so it is compared with all of its project. */
    private ConversationRow withoutCopies(ConversationRow saved) {
        List<Long> others = rows.stream()
                .filter(row ->
                        row.client().equals(saved.client()) && row.projectKey().equals(saved.projectKey()))
                .filter(row -> row.holds() != FileRole.Holds.SAVED_COPY || row.key() < saved.key())
                .map(ConversationRow::key)
                .toList();
        if (!touched.contains(saved.key()) && others.stream().noneMatch(touched::contains)) {
            return saved;
        }
        ConversationChunks chunks = new ConversationChunks(store, saved.key(), hash -> true);
        Set<Long> own = chunks.all().stream()
                .flatMap(chunk -> chunk.turns().stream())
                .map(Occurrence::hash)
                .collect(Collectors.toSet());
        Set<Long> copied = others.stream()
                .flatMap(other -> store.chunks(Tag.CHUNK_OF.of(other), own::contains).stream())
                .flatMap(chunk -> chunk.turns().stream())
                .map(Occurrence::hash)
                .collect(Collectors.toSet());
        return RowMaker.rowOf(store, chunks, copied);
    }
}
