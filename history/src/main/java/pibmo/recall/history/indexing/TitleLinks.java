package pibmo.recall.history.indexing;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.Tag;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;

/** Gives each title that names only a record, perhaps of another file, to the conversation that has the record. */
final class TitleLinks {
    private record End(String client, String project, int anchor) {}

    private final Map<Long, Long> titled = new HashMap<>();
    private final Map<Long, String> titles = new HashMap<>();

    /** Such a record was its conversation's last when the title was made. So it still is, or a prompt follows it. */
    TitleLinks(Store store, SortedMap<Long, ConversationRow> rows, Changes changes) {
        List<ConversationRow> loose = rows.values().stream()
                .filter(row -> row.id().endsWith(SessionInfo.TITLE_OF_RECORD))
                .toList();
        Map<End, Long> ends = loose.isEmpty() ? Map.of() : endsOf(rows.values());
        for (ConversationRow title : loose) {
            String record = title.id().substring(0, title.id().length() - SessionInfo.TITLE_OF_RECORD.length());
            int anchor = Turn.anchorOf(record);
            Long ended = ends.get(new End(title.client(), title.projectKey(), anchor));
            long owner = title.links().parent();
            if (ended != null) {
                owner = ended;
                titles.put(owner, title.facts().title());
            } else if (changes.concern(title, anchor, owner)) {
                owner = continuing(store, rows, title, anchor);
            }
            if (owner != 0) {
                titled.put(title.key(), owner);
                titles.putIfAbsent(owner, title.facts().title());
            }
        }
    }

    /** The conversation of which this one is only the title, or 0. */
    long titledBy(long conversation) {
        return titled.getOrDefault(conversation, 0L);
    }

    /** Empty if it has no such title. */
    String titleOf(long conversation) {
        return titles.getOrDefault(conversation, "");
    }

    private static Map<End, Long> endsOf(Collection<ConversationRow> rows) {
        Map<End, Long> ends = new HashMap<>();
        for (ConversationRow row : rows) {
            ends.putIfAbsent(
                    new End(row.client(), row.projectKey(), row.facts().ends().last()), row.key());
            ends.putIfAbsent(
                    new End(row.client(), row.projectKey(), row.facts().ends().lastSpoken()), row.key());
        }
        return ends;
    }

    private static long continuing(Store store, Map<Long, ConversationRow> rows, ConversationRow title, int anchor) {
        return store.chunks(Tag.PROMPT_AT.of(anchor), hash -> false).stream()
                .map(chunk -> requireNonNull(rows.get(chunk.conversation())))
                .filter(row ->
                        row.client().equals(title.client()) && row.projectKey().equals(title.projectKey()))
                .mapToLong(ConversationRow::key)
                .min()
                .orElse(0);
    }
}
