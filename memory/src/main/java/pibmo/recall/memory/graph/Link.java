package pibmo.recall.memory.graph;

import java.util.Optional;
import pibmo.recall.memory.evidence.Evidence;

/** Holds one sighting of an edge. */
record Link(Node from, Edge.Kind kind, Node to, Evidence evidence) {
    /** Equal for all sightings of one edge. */
    String key() {
        return from.id() + "\n" + kind.id() + "\n" + to.id();
    }

    /** The link with this node in the place of each end that means it. Nothing if neither does, or both. */
    Optional<Link> at(Node node) {
        boolean starts = node.isMeantBy(from);
        if (starts == node.isMeantBy(to)) {
            return Optional.empty();
        }
        return Optional.of(starts ? new Link(node, kind, to, evidence) : new Link(from, kind, node, evidence));
    }
}
