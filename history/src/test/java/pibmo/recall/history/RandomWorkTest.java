package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Page;
import pibmo.recall.history.restore.LeftOut;
import pibmo.recall.history.restore.Request;
import pibmo.recall.history.restore.Restore;
import pibmo.recall.history.search.Hit;
import pibmo.recall.history.search.Search;
import pibmo.recall.history.search.SearchRequest;
import pibmo.recall.testing.Trees;

/** More seeds: {@code -Drecall.histories=200}. */
class RandomWorkTest extends WithAnIndex {
    private static final int STEPS = 20;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("recall.histories", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void indexingAfterEachStepEqualsARebuildAndEveryTurnIsReadable(long seed) throws IOException {
        RandomWork work = new RandomWork(laptop, seed);
        laptop.syncInto(work.shared);
        Path folder = laptop.root.folder().resolve("index");
        Path aside = laptop.root.folder().resolveSibling("index-aside");

        for (int step = 1; step <= STEPS; step++) {
            work.step();
            if (work.oneIn(3)) {
                stopMidway();
            }
            assertThat(index().update(false, Duration.ZERO).unreadBytes()).isZero();
            if (step % 5 == 0) {
                List<String> stepwise = index().read(this::everything);
                Files.move(folder, aside);

                assertThat(index().<List<String>>read(this::everything))
                        .as("after step %d", step)
                        .isEqualTo(stepwise);
                assertThat(stepwise).noneMatch(line -> line.contains(SearchIndex.OUT_OF_REACH));

                Trees.delete(folder);
                Files.move(aside, folder);
            }
        }
        assertThat(index().<List<String>>read(this::everything)).hasSizeGreaterThan(STEPS);
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void restoreOfAllReturnsOrNamesEveryFileThatVerifyAccepts(long seed) throws Exception {
        RandomWork work = new RandomWork(laptop, seed);
        for (int step = 0; step < STEPS; step++) {
            work.step();
        }
        assertThat(laptop.verify(work.shared, false).problems()).isEmpty();
        Path home = Files.createDirectory(work.shared.resolveSibling("new-home"));
        Request all = new Request(
                Request.Scope.ALL,
                List.of(),
                Optional.of(home),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                false);

        List<LeftOut> leftOut = Restore.run(
                laptop.host(),
                new Root(work.shared),
                all,
                new Listener() {},
                restored -> assertThat(restored.files())
                        .allMatch(file -> file.fate().isFine()));

        Set<String> returned = new HashSet<>();
        for (Path file : Trees.files(home)) {
            returned.add(nameAndText(file));
        }
        Path machines = work.shared.resolve("machines");
        List<Path> named = leftOut.stream()
                .map(one ->
                        one.content().stored().in(machines.resolve(one.content().machine())))
                .toList();
        // Straight from the disk, so that the check shares no code with the restore.
        List<Path> stored = Trees.files(machines).stream()
                .filter(file -> file.toString().matches(".*/machines/[^/]+/(raw|forks)/.*"))
                .toList();
        assertThat(stored).hasSizeGreaterThan(5).containsAll(named);
        for (Path file : stored) {
            if (!named.contains(file)) {
                assertThat(returned)
                        .as("%s", file)
                        .anyMatch(one -> one.endsWith(" " + textOf(file))
                                && file.toString().contains(one.split(" ", 2)[0]));
            }
        }
    }

    /** A loose file counts only under its own project, whereas a client may have moved a transcript. */
    private static String nameAndText(Path file) {
        boolean loose = file.toString().endsWith(".md");
        return (loose ? file.subpath(file.getNameCount() - 3, file.getNameCount()) : file.getFileName())
                        .toString()
                        .replaceFirst("\\.\\w+$", "")
                + " " + textOf(file);
    }

    private static String textOf(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Like a kill after the ledgers were followed, and before any file was read. SearchIT kills the process itself. */
    private void stopMidway() {
        Listener killer = new Listener() {
            @Override
            public void planned(long bytes) {
                throw new CancellationException();
            }
        };
        try {
            new Index(laptop.host(), laptop.root, killer).update(false, Duration.ZERO);
        } catch (CancellationException killed) {
            // The next run goes on from the last commit.
        }
    }

    private List<String> everything(SearchIndex found) {
        List<String> lines = new ArrayList<>(List.of(found.size(Filter.NONE).toString()));
        Set<Conversation> conversations = new LinkedHashSet<>(found.conversations(Filter.NONE, 100));
        for (String words : List.of("done", "continue walrus", "otter tests pass", "cart")) {
            for (Hit hit : Search.run(
                            laptop.host(),
                            found,
                            new SearchRequest(words, SearchRequest.Syntax.USUAL, Filter.NONE, "", 100))
                    .hits()) {
                lines.add(Json.compact(hit.toJson()));
                conversations.add(hit.conversation());
            }
        }
        for (Conversation conversation : conversations) {
            lines.add(conversation.toString());
            Dialogue dialogue = Dialogue.of(
                    found,
                    new SearchIndex.Target(conversation, Optional.empty()),
                    new Dialogue.Choice(Dialogue.Form.WHOLE, true, true));
            Page.whole(found, dialogue, false).forEach(turn -> lines.add(Json.compact(turn.toJson())));
        }
        return lines;
    }
}
