package pibmo.recall.history.export;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.transcript.SessionHeader;

/** Makes {@code recall.session-relations.v1}: a session with its forks and its subagents. */
public final class SessionRelations {
    private static final String CHILD = "child";
    private static final String CONTINUATION = "continuation";

    private record Edge(String type, String from, String to) {
        JsonObject toJson() {
            return new JsonObject().put("type", type).put("from", from).put("to", to);
        }
    }

    private record Node(Sessions.Session session, SessionHeader header, Set<String> reasons, int depth) {
        JsonObject toJson() {
            return new JsonObject()
                    .put("node_id", header.id())
                    .put("harness", session.client().id())
                    .put("path", session.path())
                    .put("kind", header.parent().isEmpty() ? "main" : CHILD)
                    .put("parent_id", header.parent().isEmpty() ? null : header.parent())
                    .put("forked_from_id", originOf(header).isEmpty() ? null : originOf(header))
                    .put("selection_reasons", List.copyOf(reasons))
                    .put("graph_depth", depth);
        }
    }

    private final Sessions sessions;
    private final Map<String, Sessions.Session> byId = new TreeMap<>();
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Set<Edge> edges = new LinkedHashSet<>();
    private final Set<Edge> missing = new LinkedHashSet<>();

    private SessionRelations(Sessions sessions) {
        this.sessions = sessions;
    }

    public static JsonObject of(Sessions sessions, String target, boolean children, boolean chain) {
        Sessions.Session selected = sessions.find(target);
        String id = sessions.header(selected).id();
        SessionRelations graph = new SessionRelations(sessions);
        sessions.all().stream()
                .filter(other -> other.client().equals(selected.client()))
                .filter(other ->
                        chain || other.role().needsHeader() || other.role().part() == FileRole.Part.COMPANION)
                .sorted(Comparator.comparing(Sessions.Session::name))
                .forEach(other -> graph.byId.put(sessions.header(other).id(), other));
        graph.byId.put(id, selected);
        graph.reach(id, "selected", 0);
        if (chain) {
            graph.follow(CONTINUATION, SessionRelations::originOf);
        }
        if (children) {
            graph.follow(CHILD, SessionHeader::parent);
        }
        return new JsonObject()
                .put("schema_version", "recall.session-relations.v1")
                .put("selected_node_id", id)
                .put(
                        "requested",
                        new JsonObject().put("include_children", children).put("chain", chain))
                .put("graph_complete", graph.missing.isEmpty())
                .put(
                        "incomplete_relations",
                        graph.missing.stream()
                                .map(edge -> edge.toJson().put("reason", "missing"))
                                .toList())
                .put("nodes", graph.nodes.values().stream().map(Node::toJson).toList())
                .put("edges", graph.edges.stream().map(Edge::toJson).toList());
    }

    /** Forks are followed both ways, and subagents only downwards. */
    private void follow(String type, Function<SessionHeader, String> above) {
        Map<String, List<String>> below = byId.keySet().stream()
                .collect(Collectors.groupingBy(id -> above.apply(sessions.header(requireNonNull(byId.get(id))))));
        Deque<Node> open = new ArrayDeque<>(nodes.values());
        for (Node node = open.poll(); node != null; node = open.poll()) {
            String id = node.header().id();
            List<Edge> found = new ArrayList<>(below.getOrDefault(id, List.of()).stream()
                    .map(other -> new Edge(type, id, other))
                    .toList());
            if (type.equals(CONTINUATION) && !above.apply(node.header()).isEmpty()) {
                found.add(new Edge(type, above.apply(node.header()), id));
            }
            for (Edge edge : found) {
                String other = edge.from().equals(id) ? edge.to() : edge.from();
                if (!byId.containsKey(other)) {
                    missing.add(edge);
                } else if (!other.equals(id) && edges.add(edge)) {
                    open.add(reach(other, type, node.depth() + 1));
                }
            }
        }
    }

    private Node reach(String id, String reason, int depth) {
        Sessions.Session session = requireNonNull(byId.get(id));
        Node node =
                nodes.computeIfAbsent(id, key -> new Node(session, sessions.header(session), new TreeSet<>(), depth));
        node.reasons().add(reason);
        return node;
    }

    /** A client may mark a subagent as a fork of its parent too. */
    private static String originOf(SessionHeader header) {
        return header.parent().isEmpty() && !header.forkedFrom().equals(header.id()) ? header.forkedFrom() : "";
    }
}
