package pibmo.recall.history.index;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.Texts;
import pibmo.recall.history.store.TurnLocation;

/** Tells which texts and turns a filter lets through. */
public final class Scope {
    private final SearchIndex index;
    private final Filter filter;
    private final Map<Long, ConversationRow> rows = new HashMap<>();
    private final Map<Long, Set<Long>> textsInTime = new HashMap<>();

    Scope(SearchIndex index, Filter filter) {
        this.index = index;
        this.filter = filter;
        if (filter.narrowsConversations()) {
            index.rows(filter).forEach(row -> rows.put(row.key(), row));
        }
    }

    public boolean admits(TurnLocation turn) {
        return filter.admits(turn.role()) && filter.covers(turn.time().toEpochMilli()) && admits(turn.conversation());
    }

    public boolean admitsAll() {
        return !filter.narrowsConversations() && filter.roles().isEmpty();
    }

    public boolean admits(long conversation) {
        return !filter.narrowsConversations() || rows.containsKey(conversation);
    }

    public boolean admits(Texts.Cursor text) {
        if (!filter.admits(text.role()) || !filter.narrowsConversations()) {
            return filter.admits(text.role());
        }
        ConversationRow row = rows.get(text.conversation());
        return row != null
                && ((filter.covers(row.first()) && filter.covers(row.last()))
                        || textsInTime
                                .computeIfAbsent(row.key(), this::textsInTime)
                                .contains(text.key()));
    }

    private Set<Long> textsInTime(long conversation) {
        return index.textsOf(conversation, turn -> filter.covers(turn.time().toEpochMilli()));
    }
}
