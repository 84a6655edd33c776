package pibmo.recall.history.read;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;

/** Lists a conversation's steps in order, with each subagent's set in where it began. It holds no text. */
public record Outline(List<Line> lines) {

    /** Keeps a page of steps small. */
    private static final int MOST_OUTPUTS = 12;

    /** A step, or a subagent by its first step. */
    public record Line(Step step, Optional<Outline> subagent) {
        public String ref() {
            return step.entry().ref();
        }

        boolean holds(long turn) {
            return subagent.map(nested -> nested.indexOf(turn).isPresent())
                    .orElseGet(
                            () -> step.entries().anyMatch(entry -> entry.turn().id() == turn));
        }
    }

    public static Outline of(SearchIndex index, Conversation conversation, Dialogue.Choice choice) {
        Map<String, List<Dialogue.Entry>> byAgent =
                Dialogue.orOfSubagents(index, new SearchIndex.Target(conversation, Optional.empty()), choice)
                        .entries()
                        .stream()
                        .collect(Collectors.groupingBy(
                                entry -> entry.turn().agent(), LinkedHashMap::new, Collectors.toList()));
        List<Line> lines = new ArrayList<>(flat(byAgent.getOrDefault("", List.of())).lines);
        byAgent.remove("");
        List<List<Dialogue.Entry>> subagents = new ArrayList<>(byAgent.values());
        for (Conversation child : choice.subagents() ? index.childrenOf(conversation) : List.<Conversation>of()) {
            subagents.add(Dialogue.of(index, child, choice).entries());
        }
        subagents.stream()
                .map(Outline::flat)
                .filter(nested -> !nested.lines.isEmpty())
                .forEach(nested -> {
                    Step first = nested.lines.get(0).step();
                    int place = lines.size();
                    while (place > 0
                            && lines.get(place - 1)
                                    .step()
                                    .turn()
                                    .time()
                                    .isAfter(first.turn().time())) {
                        place--;
                    }
                    lines.add(place, new Line(first, Optional.of(nested)));
                });
        return new Outline(lines);
    }

    /** The line that has this turn, itself or in its subagent. */
    public Optional<Integer> indexOf(long turn) {
        return IntStream.range(0, lines.size())
                .filter(at -> lines.get(at).holds(turn))
                .boxed()
                .findFirst();
    }

    /** The subagent whose first turn has this ref. */
    public Optional<Outline> subagent(String ref) {
        return lines.stream()
                .filter(line -> line.ref().equals(ref))
                .flatMap(line -> line.subagent().stream())
                .findFirst();
    }

    private static Outline flat(List<Dialogue.Entry> entries) {
        return new Outline(Step.of(entries, MOST_OUTPUTS).stream()
                .map(step -> new Line(step, Optional.empty()))
                .toList());
    }
}
