package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Page;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.testing.Trees;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;

/** Compares what is shown of the real clients' transcripts with what their README says to expect. */
class RecordedTest extends WithAnIndex {
    private static final Path FIXTURES = Path.of("src/test/recorded");
    private static final Pattern LINE = Pattern.compile(" *(\\w+): ?(.*?)((?: \\((?:failed|rewound)\\))*)");
    private static final Pattern NOTHING_PRINTED =
            Pattern.compile("\\(Bash completed with no output\\)|Output: \\(empty\\)");

    private record Line(String kind, String text, String marks) {
        static Line of(String line) {
            Matcher parts = LINE.matcher(line);
            return parts.matches()
                    ? new Line(parts.group(1), parts.group(2), parts.group(3))
                    : new Line("conversation", line, "");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "claude-parallel",
                "claude-rewind",
                "claude-saved-output",
                "codex-parallel",
                "codex-parallel-script",
                "codex-rewind",
                "gemini-parallel",
                "gemini-rewind"
            })
    void everyTurnIsShownOnceInItsPlace(String name) throws IOException {
        Path home = FIXTURES.resolve(name).resolve("home");
        for (Path file : Trees.files(home)) {
            laptop.write(home.relativize(file).toString(), Files.readAllBytes(file));
        }
        List<Line> expected = Files.readAllLines(home.resolveSibling("expected.txt")).stream()
                .map(Line::of)
                .toList();
        List<Conversation> conversations = new ArrayList<>(conversations());
        Collections.reverse(conversations);

        List<Line> shown = index().read(found ->
                conversations.stream().flatMap(one -> linesOf(found, one)).toList());

        // Only the start of each text is expected.
        assertThat(IntStream.range(0, shown.size())
                        .mapToObj(
                                at -> at < expected.size() && shown.get(at).text.contains(expected.get(at).text)
                                        ? new Line(shown.get(at).kind, expected.get(at).text, shown.get(at).marks)
                                        : shown.get(at)))
                .containsExactlyElementsOf(expected);
    }

    private static Stream<Line> linesOf(SearchIndex index, Conversation conversation) {
        Map<String, List<Line>> byAgent = new TreeMap<>();
        for (Page.Shown shown :
                Page.whole(index, Dialogue.of(index, conversation, Dialogue.Choice.toExport(false, true)), false)) {
            TurnLocation turn = shown.turn();
            if (turn.conversation() == conversation.number() && !kindOf(shown).isEmpty()) {
                byAgent.computeIfAbsent(
                                conversation.id() + (turn.agent().isEmpty() ? "" : "/" + turn.agent()),
                                id -> new ArrayList<>(List.of(Line.of("# " + id))))
                        .add(new Line(
                                kindOf(shown),
                                shown.text().replaceAll("\\s+", " "),
                                (turn.failed() ? " (failed)" : "") + (turn.has(Mark.REWOUND) ? " (rewound)" : "")));
            }
        }
        return byAgent.values().stream().flatMap(List::stream);
    }

    /** Empty for what the expected turns leave out. */
    private static String kindOf(Page.Shown shown) {
        return switch (shown.turn().role()) {
            case TOOL_CALL -> shown.turn().isCall() ? "tool" : "user";
            case TOOL_OUTPUT ->
                NOTHING_PRINTED.matcher(shown.text()).matches()
                                || shown.turn().tool().equals(Turn.SAVED)
                        ? ""
                        : "output";
            case NOTE -> Turn.of(Role.NOTE, "", shown.text()).isCompaction() ? "summary" : "";
            default -> shown.turn().role().id();
        };
    }
}
