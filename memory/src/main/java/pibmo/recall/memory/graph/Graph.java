package pibmo.recall.memory.graph;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.ProjectScope;

/**
 * Holds the neighbourhood of one thing. It is derived from the index when asked, and stored nowhere.
 *
 * @param nodes the thing first; none if nothing names it
 * @param edges step by step, the weightiest first
 * @param complete false if the bounds left a conversation unread
 */
public record Graph(List<Node> nodes, List<Edge> edges, boolean complete) {
    public static final int DEEPEST = 3;

    /** Of a step's new nodes, only the weightiest are walked on from. */
    private static final int MOST_WALKED = 8;

    private static final int MOST_REFS = 5;

    /** Takes the steps to walk, and the most nodes that each may add. */
    public static Graph around(SearchIndex index, ProjectScope scope, String thing, int depth, int limit) {
        LinkFinder finder = new LinkFinder(index, scope);
        Instant now = scope.latest(index);
        Optional<Start> start = Start.of(index, finder, thing.strip(), now);
        if (start.isEmpty()) {
            return new Graph(List.of(), List.of(), finder.isComplete());
        }
        Map<String, Node> nodes = new LinkedHashMap<>();
        nodes.put(start.get().node().id(), start.get().node());
        Map<String, Edge> edges = new LinkedHashMap<>();
        List<Link> links = start.get().links();
        for (int step = 1; step <= depth; step++) {
            List<Edge> found = edgesOf(links, now);
            List<Node> added = newNodesOf(found, nodes.keySet(), limit);
            added.forEach(node -> nodes.put(node.id(), node));
            found.stream()
                    .filter(edge -> nodes.containsKey(edge.from().id())
                            && nodes.containsKey(edge.to().id()))
                    .forEach(edge -> edges.putIfAbsent(
                            edge.from().id() + "\n" + edge.kind() + "\n"
                                    + edge.to().id(),
                            edge));
            links = added.stream()
                    .limit(step < depth ? MOST_WALKED : 0)
                    .flatMap(node -> finder.of(node).stream())
                    .toList();
        }
        return new Graph(
                nodes.values().stream().map(finder::named).toList(), List.copyOf(edges.values()), finder.isComplete());
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("nodes", nodes.stream().map(Node::toJson).toList())
                .put("edges", edges.stream().map(Edge::toJson).toList())
                .put("complete", complete);
    }

    private static List<Edge> edgesOf(List<Link> links, Instant now) {
        return links.stream()
                .collect(Collectors.groupingBy(Link::key, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                // Of equal weights, what happened most often comes first.
                .sorted(Comparator.comparingInt(same -> -same.size()))
                .map(same -> {
                    List<Evidence> evidence = same.stream().map(Link::evidence).toList();
                    Link link = same.get(0);
                    double weight = Math.max(1, Math.round(1000 * Evidence.weightOf(evidence, now))) / 1000.0;
                    return new Edge(
                            link.from(), link.to(), link.kind(), weight, Evidence.refsOf(evidence, now, MOST_REFS));
                })
                .sorted(Comparator.comparingDouble(edge -> -edge.weight()))
                .toList();
    }

    /** Takes turns among the kinds, so that a file's many conversations do not crowd out its one error. */
    private static List<Node> newNodesOf(List<Edge> edges, Set<String> known, int limit) {
        Set<String> seen = new HashSet<>(known);
        Map<Node.Kind, Integer> counts = new HashMap<>();
        Map<Node, Integer> ranks = new LinkedHashMap<>();
        for (Edge edge : edges) {
            for (Node node : List.of(edge.from(), edge.to())) {
                if (seen.add(node.id())) {
                    ranks.put(node, counts.merge(node.kind(), 1, Integer::sum));
                }
            }
        }
        return ranks.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(limit)
                .map(Map.Entry::getKey)
                .toList();
    }
}
