package pibmo.recall.history.files;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Failure;

/**
 * Holds what a user typed for a conversation: the start of its id or its short id, after {@code CLIENT/} where two clients have that id.
 *
 * @param client empty for any
 */
public record ConversationName(String client, String start) {
    public static ConversationName of(String typed) {
        String text = typed.strip();
        int slash = text.indexOf('/');
        return Clients.named(text.substring(0, Math.max(0, slash)))
                .map(client -> new ConversationName(client.id(), text.substring(slash + 1)))
                .orElseGet(() -> new ConversationName("", text));
    }

    public boolean is(String clientId, String id) {
        return fits(clientId, id) && id.length() == start.length();
    }

    public boolean fits(String clientId, String id) {
        return !start.isEmpty()
                && (client.isEmpty() || client.equals(clientId))
                && (id.regionMatches(true, 0, start, 0, start.length())
                        || start.equalsIgnoreCase(Clients.shortId(clientId, id)));
    }

    /** Those whose whole id it is, or else those whose id starts so. */
    public <T> List<T> among(Collection<T> all, Function<T, String> clientOf, Function<T, String> idOf) {
        List<T> fitting = all.stream()
                .filter(one -> fits(clientOf.apply(one), idOf.apply(one)))
                .toList();
        List<T> whole = fitting.stream()
                .filter(one -> is(clientOf.apply(one), idOf.apply(one)))
                .toList();
        return whole.isEmpty() ? fitting : whole;
    }

    /** The error for a name that fits several, which takes the first two. */
    public static <T> Failure ambiguity(
            String typed, List<T> found, Function<T, String> clientOf, Function<T, String> idOf) {
        boolean sameId = idOf.apply(found.get(0)).equalsIgnoreCase(idOf.apply(found.get(1)));
        String examples = found.stream()
                .limit(2)
                .map(one -> (sameId ? clientOf.apply(one) + "/" : "") + idOf.apply(one))
                .collect(Collectors.joining(" and "));
        return new Failure(
                Failure.Kind.USAGE,
                typed + " starts the ids of " + found.size() + " conversations, such as " + examples
                        + (sameId ? ". Give one of those." : ". Give more of it."));
    }
}
