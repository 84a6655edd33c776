package pibmo.recall.server.view;

import static java.util.Objects.requireNonNull;
import static pibmo.recall.server.view.Html.tag;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jsoup.nodes.Element;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.memory.graph.Edge;
import pibmo.recall.memory.graph.Graph;
import pibmo.recall.memory.graph.Node;
import pibmo.recall.transcript.Text;

/** Draws a thing between its neighbours as SVG. A neighbour leads to its own graph, and a line to the turn behind it. */
final class GraphDrawing {
    private static final int WIDTH = 1000;
    private static final int ROW = 44;

    /** From the middle to each column of neighbours. */
    private static final int REACH = 190;

    private static final int LONGEST_LABEL = 36;
    private static final double THICKEST = 5;

    private record Point(double x, double y) {}

    private GraphDrawing() {}

    static Element of(Graph graph, Function<Node, String> address) {
        List<Node> nodes = graph.nodes();
        int rows = Math.max(2, nodes.size() / 2);
        Map<Node, Point> places = new LinkedHashMap<>();
        places.put(nodes.get(0), new Point(WIDTH / 2.0, rows * ROW / 2.0));
        for (int at = 1; at < nodes.size(); at++) {
            int row = (at - 1) / 2;
            places.put(nodes.get(at), new Point(WIDTH / 2.0 + (at % 2 == 1 ? -REACH : REACH), (row + 0.5) * ROW));
        }
        Element svg = tag("svg.graph")
                .attr("viewBox", "0 0 " + WIDTH + " " + rows * ROW)
                .attr("aria-label", "The graph around " + nodes.get(0).name());
        double heaviest = graph.edges().stream().mapToDouble(Edge::weight).max().orElse(1);
        for (Edge edge : graph.edges()) {
            if (edge.from().equals(nodes.get(0)) || edge.to().equals(nodes.get(0))) {
                svg.appendChild(line(
                        edge,
                        requireNonNull(places.get(edge.from())),
                        requireNonNull(places.get(edge.to())),
                        edge.weight() / heaviest));
            }
        }
        places.forEach((node, place) -> svg.appendChild(dot(node, place).attr("href", address.apply(node))));
        return tag(
                "div",
                tag("p.lead", nodes.get(0).kind().id() + " ")
                        .appendChild(tag("strong", nodes.get(0).name())),
                svg);
    }

    private static Element line(Edge edge, Point from, Point to, double strength) {
        Element line = tag("path")
                .attr("d", "M" + from.x + " " + from.y + "L" + to.x + " " + to.y)
                .attr("stroke-width", Double.toString(1 + (THICKEST - 1) * strength));
        return tag("a", tag("title", edge.kind().id().replace('_', ' ')), line)
                .attr("href", Html.address("show", "ref", edge.refs().get(0)));
    }

    private static Element dot(Node node, Point place) {
        Element dot = tag(
                        "a",
                        tag("title", node.kind().id() + ": " + node.name()),
                        at(tag("circle").attr("r", "7"), "cx", "cy", place))
                .attr("data-kind", node.kind().id());
        double side = Math.signum(place.x - WIDTH / 2.0);
        if (side == 0) {
            return dot;
        }
        String name = node.kind() == Node.Kind.FILE && node.name().length() > LONGEST_LABEL
                ? "…" + Chunk.lastNameOf(node.name())
                : node.name();
        String anchor = side < 0 ? "end" : "start";
        double x = place.x + 14 * side;
        return dot.appendChild(at(tag("text", Text.line(name, LONGEST_LABEL)), "x", "y", new Point(x, place.y - 2))
                        .attr("text-anchor", anchor))
                .appendChild(at(tag("text.kind", node.kind().id()), "x", "y", new Point(x, place.y + 13))
                        .attr("text-anchor", anchor));
    }

    private static Element at(Element element, String x, String y, Point place) {
        return element.attr(x, Double.toString(place.x)).attr(y, Double.toString(place.y));
    }
}
