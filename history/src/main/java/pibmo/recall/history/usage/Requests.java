package pibmo.recall.history.usage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import pibmo.recall.agent.root.MachineName;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.ModelRequest;

/** Finds each request to a model once, however many files, conversations and machines have a record of it. */
public final class Requests {
    /** A request, and whose it is. */
    public record Made(ModelRequest request, String client, long conversation, long file) {}

    private Requests() {}

    /** A filter's times and machine are held against each request, rather than against its conversation. */
    public static List<Made> within(SearchIndex index, Filter filter) {
        Map<Long, Made> all = new LinkedHashMap<>();
        for (ModelRequest.Batch batch : index.requests()) {
            if (filter.client().isEmpty() || filter.client().equals(batch.client())) {
                for (ModelRequest request : batch.requests()) {
                    Made made = new Made(request, batch.client(), batch.conversation(), batch.file());
                    Made known = all.put(request.key(), made);
                    if (known != null) {
                        all.put(request.key(), merge(index, known, made));
                    }
                }
            }
        }
        Scope place = index.scope(filter.ofPlace());
        List<Made> within = new ArrayList<>();
        for (Made made : all.values()) {
            if (filter.covers(made.request.time())
                    && place.admits(made.conversation)
                    && (filter.machine().isEmpty()
                            || MachineName.isMeantBy(machineOf(index, made), filter.machine()))) {
                within.add(made);
            }
        }
        return within;
    }

    static String machineOf(SearchIndex index, Made made) {
        return index.file(made.file).file().machine();
    }

    /** It belongs to the earliest record; of equal ones, to the conversation that is no copy, and the file that was kept first. */
    private static Made merge(SearchIndex index, Made one, Made other) {
        int order = Long.compare(one.request.time(), other.request.time());
        if (order == 0 && one.conversation != other.conversation) {
            order = Comparator.comparingLong(
                            (ConversationRow row) -> row.links().copied().until())
                    .thenComparingLong(ConversationRow::first)
                    .thenComparing(ConversationRow::id)
                    .compare(index.row(one.conversation), index.row(other.conversation));
        }
        if (order == 0 && one.file != other.file) {
            order = index.file(one.file).compareTo(index.file(other.file));
        }
        Made owner = order <= 0 ? one : other;
        return new Made(one.request.with(other.request), owner.client, owner.conversation, owner.file);
    }
}
