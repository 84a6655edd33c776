package pibmo.recall.history.read;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.index.ToolUse;

/** Names a conversation that is related to another, and says why. */
public record Related(Conversation conversation, List<String> reasons, double weight) {
    private static final int FILES_NAMED = 3;
    private static final Set<String> TRUNKS = Set.of("", "main", "master", "HEAD");

    /** The closest first. */
    public static List<Related> to(SearchIndex index, Conversation one, Filter filter) {
        Set<String> files =
                index.toolUse().touches(one).stream().map(ToolUse.Touch::path).collect(Collectors.toSet());
        Map<Long, Set<String>> shared = new HashMap<>();
        index.toolUse()
                .editsOf(files)
                .forEach(edit -> shared.computeIfAbsent(edit.turn().conversation(), number -> new TreeSet<>())
                        .add(edit.path()));
        return index.conversations(filter, Integer.MAX_VALUE).stream()
                .filter(other -> other.number() != one.number())
                .map(other -> relate(one, other, shared.getOrDefault(other.number(), Set.of())))
                .filter(related -> !related.reasons().isEmpty())
                .sorted(Comparator.comparingDouble(Related::weight)
                        .reversed()
                        .thenComparing(related -> Duration.between(
                                        related.conversation().last(), one.last())
                                .abs()))
                .toList();
    }

    public JsonObject toJson() {
        return conversation.toJson().put("reasons", reasons).put("why", String.join("; ", reasons));
    }

    private static Related relate(Conversation one, Conversation other, Set<String> files) {
        Map<String, Integer> reasons = new LinkedHashMap<>();
        boolean sameFolder = !one.cwd().isEmpty() && one.cwd().equals(other.cwd());
        if (one.forkedFrom().equals(other.id()) || other.forkedFrom().equals(one.id())) {
            reasons.put(
                    one.forkedFrom().equals(other.id()) ? "this one was forked from it" : "it was forked from this one",
                    20);
        }
        if (!files.isEmpty()) {
            String names = files.stream()
                    .limit(FILES_NAMED)
                    .map(path -> path.substring(path.lastIndexOf('/') + 1))
                    .collect(Collectors.joining(", "));
            reasons.put(
                    "it edited the same files (" + names
                            + (files.size() > FILES_NAMED ? " and " + (files.size() - FILES_NAMED) + " more)" : ")"),
                    2 + Math.min(files.size(), 8));
        }
        // Every repository has a main.
        if (!one.branch().isEmpty()
                && one.branch().equals(other.branch())
                && (sameFolder || !TRUNKS.contains(one.branch()))) {
            reasons.put("same branch (" + one.branch() + ")", TRUNKS.contains(one.branch()) ? 0 : 3);
        }
        if (sameFolder) {
            reasons.put("same folder", 1);
        }
        return new Related(
                other,
                List.copyOf(reasons.keySet()),
                reasons.values().stream().mapToInt(Integer::intValue).sum());
    }
}
