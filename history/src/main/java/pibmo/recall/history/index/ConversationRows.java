package pibmo.recall.history.index;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.files.ClientFolders;
import pibmo.recall.history.project.Projects;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.Tag;
import pibmo.recall.host.Host;

/** Reads and filters the conversations' rows, and remembers them for as long as one question is being answered. */
final class ConversationRows {
    private final Host host;
    private final Store store;
    private final ClientFolders folders;
    private final Map<Long, ConversationRow> rowsByKey = new HashMap<>();
    private final Map<Long, Boolean> deleted = new HashMap<>();
    private final Map<Filter, List<ConversationRow>> rowsByFilter = new HashMap<>();
    private final Map<String, Projects> projects = new HashMap<>();
    private final List<ConversationRow> repositories = new ArrayList<>();

    ConversationRows(Host host, Store store, ClientFolders folders) {
        this.host = host;
        this.store = store;
        this.folders = folders;
    }

    /** Those that have turns. */
    List<ConversationRow> rows(Filter filter) {
        List<ConversationRow> rows = rowsByFilter.get(filter);
        if (rows == null) {
            rows = filter.equals(Filter.NONE) ? allRows() : rowsWithin(filter);
            rowsByFilter.put(filter, rows);
        }
        return rows;
    }

    /** Those that repeat another's turns, also if they have none of their own. */
    List<ConversationRow> copying() {
        rows(Filter.NONE);
        return rowsByKey.values().stream()
                .filter(row -> !row.links().copied().equals(ConversationRow.Copied.NONE))
                .toList();
    }

    private List<ConversationRow> allRows() {
        List<ConversationRow> all = store.allRows();
        for (ConversationRow row : all) {
            rowsByKey.put(row.key(), row);
            if (row.isRepository()) {
                repositories.add(row);
            }
        }
        return all.stream().filter(row -> row.turns() > 0).toList();
    }

    private List<ConversationRow> rowsWithin(Filter filter) {
        List<ConversationRow> rows = new ArrayList<>(rows(Filter.NONE));
        rows.removeIf(row -> !filter.admits(row));
        if (!filter.project().isEmpty()) {
            Set<String> selected = projectsWith(filter.project()).selectedBy(filter.project());
            rows.removeIf(row ->
                    !selected.contains(row.cwd()) && !(row.isNote() && row.cwd().isEmpty()));
        }
        if (filter.onlyDeleted()) {
            findDeleted(rows);
            rows.removeIf(row -> !isDeleted(row));
        }
        return rows;
    }

    /** A folder in which no conversation was held still belongs to a project. */
    Projects projectsWith(String typed) {
        List<ConversationRow> rows = rows(Filter.NONE);
        boolean isNew = typed.startsWith("/")
                && rows.stream().noneMatch(row -> row.cwd().equals(typed));
        return projects.computeIfAbsent(isNew ? typed : "", asked -> new Projects(host, rows, repositories, asked));
    }

    ConversationRow row(long number) {
        return rowsByKey.computeIfAbsent(
                number, key -> store.rows(Tag.ROW.of(key)).get(0));
    }

    boolean isDeleted(ConversationRow row) {
        if (row.presence().gone().isEmpty()) {
            // Without any file of its own, only a list of prompts is left of it.
            return row.presence().path().isEmpty();
        }
        findDeleted(List.of(row));
        return requireNonNull(deleted.get(row.key()));
    }

    /** What has been restored since the last sync is not deleted. One look at a client's folder serves all of them. */
    void findDeleted(List<ConversationRow> rows) {
        for (Client client : Clients.ALL) {
            List<ConversationRow> gone = rows.stream()
                    .filter(row -> row.client().equals(client.id())
                            && !row.presence().gone().isEmpty()
                            && !deleted.containsKey(row.key()))
                    .toList();
            Set<RelativePath> lacking = folders.lacking(
                    client,
                    gone.stream().flatMap(row -> row.presence().gone().stream()).toList());
            gone.forEach(
                    row -> deleted.put(row.key(), row.presence().gone().stream().anyMatch(lacking::contains)));
        }
    }
}
