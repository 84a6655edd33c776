package pibmo.recall.clients.api;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the live branch among a conversation's messages, and an order in which each branch stands together. */
final class MessageTree {
    private static final String ROOT = "";

    /**
     * One message.
     *
     * @param parents what the exports say of it, the newest first
     * @param time 0 if it has none
     */
    record Message(String id, List<String> parents, long time) {}

    private final List<Message> byTime;
    private final Map<String, String> parents = new HashMap<>();
    private final Set<String> live = new HashSet<>();

    /** Takes the id of the message that the client shows last. Without one, that is the latest. */
    MessageTree(List<Message> messages, String last) {
        byTime = messages.stream()
                .sorted(Comparator.comparingLong(Message::time))
                .toList();
        link();
        String leaf = latestBelow(parents.containsKey(last) ? last : ROOT);
        while (!leaf.equals(ROOT) && live.add(leaf)) {
            leaf = parentOf(leaf);
        }
    }

    boolean isLive(String id) {
        return live.contains(id);
    }

    /** At each fork, the abandoned branches come before the live one, as they do in a transcript with a rewind. */
    Set<String> inOrder() {
        Set<String> ordered = from(ROOT);
        // Messages whose parents form a loop are not below the root.
        byTime.forEach(message -> ordered.add(message.id));
        return ordered;
    }

    /** A message without a known parent follows the one before it in time. */
    private void link() {
        Set<String> known = new HashSet<>(List.of(ROOT));
        byTime.forEach(message -> known.add(message.id));
        String previous = ROOT;
        for (Message message : byTime) {
            parents.put(
                    message.id,
                    message.parents.stream().filter(known::contains).findFirst().orElse(previous));
            previous = message.id;
        }
        // An export that leaves out the tools' messages links past them, which does not abandon them.
        for (Message message : byTime) {
            for (String other : message.parents) {
                if (known.contains(other) && isBelow(other, parentOf(message.id))) {
                    parents.put(message.id, other);
                }
            }
        }
    }

    private boolean isBelow(String id, String ancestor) {
        String at = id;
        for (int steps = 0; steps <= parents.size() && !at.equals(ROOT) && !at.equals(ancestor); steps++) {
            at = parentOf(at);
        }
        return !id.equals(ancestor) && at.equals(ancestor);
    }

    /** A client shows a branch to its end, also where an export that holds less points into its middle. */
    private String latestBelow(String top) {
        Set<String> below = from(top);
        Set<String> inner = new HashSet<>(parents.values());
        return byTime.stream()
                .map(Message::id)
                .filter(id -> below.contains(id) && !inner.contains(id))
                .reduce(top, (earlier, later) -> later);
    }

    /** All that is below a message, depth first. It uses no recursion, since a branch may have thousands. */
    private Set<String> from(String top) {
        Map<String, List<String>> children = new HashMap<>();
        byTime.stream()
                .map(Message::id)
                .sorted(Comparator.comparing(this::isLive))
                .forEach(id -> children.computeIfAbsent(parentOf(id), parent -> new ArrayList<>(1))
                        .add(id));
        Set<String> ordered = new LinkedHashSet<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(top));
        while (!waiting.isEmpty()) {
            String next = waiting.pop();
            List<String> below = ordered.add(next) ? children.getOrDefault(next, List.of()) : List.of();
            for (int at = below.size() - 1; at >= 0; at--) {
                waiting.push(below.get(at));
            }
        }
        ordered.remove(top);
        return ordered;
    }

    private String parentOf(String id) {
        return parents.getOrDefault(id, ROOT);
    }
}
