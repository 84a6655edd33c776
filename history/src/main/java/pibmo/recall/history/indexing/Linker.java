package pibmo.recall.history.indexing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.store.ConversationChunks;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.Store;

/** Works out what only other conversations can tell of each: its project's folder, its parent, its title and what it copies. */
final class Linker {
    private final Store store;
    private final SortedMap<Long, ConversationRow> rows = new TreeMap<>();
    private final Changes changes;
    private final Map<Long, Long> parents = new HashMap<>();
    private final Map<String, String> folders = new HashMap<>();

    /** Takes every row. */
    Linker(Store store, Collection<ConversationRow> all, Changes changes) {
        this.store = store;
        this.changes = changes;
        all.forEach(row -> rows.put(row.key(), row));
        for (ConversationRow row : rows.values()) {
            row.facts().children().stream()
                    .filter(child -> !child.equals(row.id()))
                    .forEach(child -> parents.putIfAbsent(ConversationRow.keyOf(row.client(), child), row.key()));
            if (row.holds() == FileRole.Holds.PROJECT && !row.isRepository()) {
                folders.putIfAbsent(
                        row.client() + " " + row.projectKey(), row.facts().cwd());
            }
        }
        // Some files name their project only by a slug or a hash, which other conversations' folders explain.
        rows.values().stream()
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
        TitleLinks titles = new TitleLinks(store, rows, changes);
        CopyLinks copies = new CopyLinks(store, rows, changes);
        List<ConversationRow> linked = new ArrayList<>(rows.size());
        rows.forEach((key, row) -> {
            long parent = parents.getOrDefault(key, titles.titledBy(key));
            ConversationRow.Copied copied = copies.copiedBy(row, parent);
            ConversationRow counted = copied.equals(row.links().copied())
                    ? row
                    : RowMaker.rowOf(store, new ConversationChunks(store, key, hash -> true), copied);
            String folder =
                    row.facts().cwd().isEmpty() ? folders.getOrDefault(row.client() + " " + row.projectKey(), "") : "";
            linked.add(counted.with(new ConversationRow.Links(folder, parent, titles.titleOf(key), copied)));
        });
        return linked;
    }
}
