package pibmo.recall.cli.memory;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.read.ReadingCommand;
import pibmo.recall.history.index.Index;
import pibmo.recall.host.Failure;
import pibmo.recall.memory.graph.Edge;
import pibmo.recall.memory.graph.Graph;
import pibmo.recall.memory.graph.Node;
import pibmo.recall.transcript.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows what a thing is linked to. */
@Command(
        name = "graph",
        description = "Show what a file, command, error, commit, ticket, note or conversation is linked to.",
        footer = {"", "Examples:", "  recall graph src/cart.js", "  recall graph 0f3a91c2 --depth 2"})
public final class GraphCommand extends ReadingCommand {
    private static final int LONGEST_NAME = 80;
    private static final int REFS_SHOWN = 2;

    @Mixin
    private LearningOptions options = new LearningOptions();

    @Parameters(
            paramLabel = "THING",
            arity = "1..*",
            description = "A path or its end, words of a command or an error, a hash, '#12', a ref, or a node's id.")
    private List<String> words = List.of();

    @Option(names = "--depth", paramLabel = "N", description = "The steps to walk, up to 3. Default: 1.")
    private int depth = 1;

    @Option(names = "--limit", paramLabel = "N", description = "The most nodes that each step adds. Default: 20.")
    private int limit = 20;

    @Override
    protected int run(Invocation invocation, Index index) {
        LearningOptions.requireLimit(limit);
        LearningOptions.requireWithin("--depth", depth, Graph.DEEPEST);
        String thing = String.join(" ", words);
        Graph graph = options.ask(invocation, index, scope -> ready -> Graph.around(ready, scope, thing, depth, limit));
        invocation.document().putAll(graph.toJson());
        if (graph.nodes().isEmpty()) {
            throw Failure.nothingFound("no conversation or current note names " + thing
                    + ". Try another --project, or \"recall search\", which forgives more.");
        }
        invocation.print(label(graph.nodes().get(0)));
        for (Edge edge : graph.edges()) {
            invocation.print(String.format(
                    Locale.ROOT,
                    "  %5.2f  %s  -%s->  %s",
                    edge.weight(),
                    label(edge.from()),
                    edge.kind().id(),
                    label(edge.to())));
            invocation.print(
                    "         " + edge.refs().stream().limit(REFS_SHOWN).collect(Collectors.joining(" ")));
        }
        if (!graph.complete()) {
            invocation.print("Older conversations name it too, and were not read.");
        }
        return ExitCode.DONE;
    }

    private static String label(Node node) {
        return node.kind().id() + " " + Text.line(node.name(), LONGEST_NAME);
    }
}
