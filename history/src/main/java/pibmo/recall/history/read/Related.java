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
import pibmo.recall.history.project.Projects;
import pibmo.recall.history.store.Chunk;

/** Names a conversation that is related to another, and says why. */
public record Related(Conversation conversation, List<String> reasons, double weight) {
    private static final int FILES_NAMED = 3;

    /** The closest first. */
    public static List<Related> to(SearchIndex index, Conversation one, Filter filter) {
        Map<Long, Set<String>> shared = sharedFiles(index, one);
        Projects projects = index.projects();
        return index.conversations(filter, Integer.MAX_VALUE).stream()
                .filter(other -> other.number() != one.number())
                .map(other -> relate(
                        one,
                        other,
                        projects.areOne(one.cwd(), other.cwd()),
                        shared.getOrDefault(other.number(), Set.of())))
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

    /** The files of this conversation that each other one edited, also in another worktree or clone. */
    private static Map<Long, Set<String>> sharedFiles(SearchIndex index, Conversation one) {
        Set<String> paths =
                index.toolUse().touches(one).stream().map(ToolUse.Touch::path).collect(Collectors.toSet());
        Set<String> ends = paths.stream()
                .map(path -> path.startsWith(one.cwd() + "/")
                        ? path.substring(one.cwd().length())
                        : path)
                .collect(Collectors.toSet());
        Map<Long, Set<String>> shared = new HashMap<>();
        for (ToolUse.Touch edit : index.toolUse().editsOf(ends)) {
            String cwd = index.row(edit.turn().conversation()).cwd();
            if (paths.contains(edit.path())
                    || (index.projects().areOne(one.cwd(), cwd)
                            && edit.path().startsWith(cwd)
                            && ends.contains(edit.path().substring(cwd.length())))) {
                shared.computeIfAbsent(edit.turn().conversation(), number -> new TreeSet<>())
                        .add(edit.path());
            }
        }
        return shared;
    }

    private static Related relate(Conversation one, Conversation other, boolean sameProject, Set<String> files) {
        Map<String, Integer> reasons = new LinkedHashMap<>();
        if (one.forkedFrom().equals(other.id()) || other.forkedFrom().equals(one.id())) {
            reasons.put(
                    one.forkedFrom().equals(other.id()) ? "this one was forked from it" : "it was forked from this one",
                    20);
        }
        if (!files.isEmpty()) {
            String names =
                    files.stream().limit(FILES_NAMED).map(Chunk::lastNameOf).collect(Collectors.joining(", "));
            reasons.put(
                    "it edited the same files (" + names
                            + (files.size() > FILES_NAMED ? " and " + (files.size() - FILES_NAMED) + " more)" : ")"),
                    2 + Math.min(files.size(), 8));
        }
        // Every repository has a main.
        if (!one.branch().isEmpty()
                && one.branch().equals(other.branch())
                && (sameProject || !Projects.isTrunk(one.branch()))) {
            reasons.put("same branch (" + one.branch() + ")", Projects.isTrunk(one.branch()) ? 0 : 3);
        }
        if (sameProject) {
            reasons.put(one.cwd().equals(other.cwd()) ? "same folder" : "same repository", 1);
        }
        return new Related(
                other,
                List.copyOf(reasons.keySet()),
                reasons.values().stream().mapToInt(Integer::intValue).sum());
    }
}
