package pibmo.recall.memory.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import pibmo.recall.memory.evidence.ProjectScope;
import pibmo.recall.memory.notes.WithNotes;

class GraphTest extends WithNotes {
    @Test
    void walkLeadsFromAnErrorToItsFileAndOnToTheCommit() throws IOException {
        say("work", "fix #12");
        run("work", "Bash", "{'command':'npm test'}", "Error: the total is off by 1 cent", true);
        run("work", "Edit", "{'file_path':'/code/shop/src/cart.js'}", "done", false);
        run("work", "Bash", "{'command':'npm test'}", "ok", false);
        run("work", "Bash", "{'command':'git commit -a'}", "[fix 1a2b3c4d] Round once for #12", false);
        update();

        assertThat(edgesOf("total is off", 1))
                .containsExactlyInAnyOrder(
                        "conversation met error", "command failed_with error", "error stopped_after file");
        assertThat(edgesOf("total is off", 2)).contains("commit follows_edit file");
        assertThat(edgesOf("#12", 1))
                .containsExactlyInAnyOrder("conversation mentions ticket", "commit mentions ticket");
        assertThat(Stream.of("cart.js", "/code/shop/src/cart.js", "1a2b3c4d", "npm test", "work", "file:src/cart.js"))
                .extracting(thing -> graph(thing, 1).nodes().get(0).id())
                .containsExactly(
                        "file:src/cart.js",
                        "file:src/cart.js",
                        "commit:1a2b3c4",
                        "command:npm test",
                        "conversation:work",
                        "file:src/cart.js");
        assertThat(graph("walrus", 1).nodes()).isEmpty();
        for (Edge edge : graph("work", 2).edges()) {
            assertThat(index().<Boolean>read(found ->
                            found.find(edge.refs().get(0)).turn().isPresent()))
                    .isTrue();
        }
    }

    @Test
    void userCountsMostAnAssistantLessOldWordsFadeAndRecalledOnesAreNothing() throws IOException {
        addRows("old", "'timestamp':'2025-03-01T09:00:00Z'," + prompt("the walrus is slow"));
        addRows("user", prompt("the walrus is slow"));
        addRows("assistant", prompt("why?"), reply("The walrus is slow."));
        addRows(
                "echo",
                prompt("why?"),
                call("1", "recall search slow"),
                result("1", false, "walrus"),
                reply("A walrus."));
        update();

        assertThat(graph("walrus", 1).edges())
                .extracting(edge -> edge.from().key(), Edge::weight)
                .containsExactly(tuple("user", 1.0), tuple("assistant", 0.4), tuple("old", 0.06));
    }

    @Test
    void replacedNoteGivesNoEdge() {
        String old = remember("src/cart.js rounds each line", "").ref();
        String current = remember("src/cart.js rounds once", old).ref();

        assertThat(graph("src/cart.js", 2).edges()).extracting(Edge::refs).containsExactly(List.of(current));
        assertThat(graph(old, 1).edges()).isEmpty();
    }

    private List<String> edgesOf(String thing, int depth) {
        return graph(thing, depth).edges().stream()
                .map(edge -> edge.from().kind().id() + " " + edge.kind().id() + " "
                        + edge.to().kind().id())
                .toList();
    }

    private Graph graph(String thing, int depth) {
        return index().read(found -> Graph.around(found, ProjectScope.ALL, thing, depth, 20));
    }
}
