package pibmo.recall.history.read;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Role;

/** Lists the turns of a conversation that are to be shown, in order, each with its ref. */
public record Dialogue(Conversation conversation, List<Entry> entries) {
    private static final int DEEPEST_FORK = 20;

    /** Which turns to show, beside messages, tool calls and their output. */
    public record Choice(boolean onlyPrompts, boolean thinking, boolean subagents) {}

    public record Entry(TurnLocation turn, String ref) {}

    /** A fork begins with its origin's turns from before it. A ref into a subagent gives that subagent's turns. */
    public static Dialogue of(SearchIndex index, SearchIndex.Target target, Choice choice) {
        String agent = target.turn().map(TurnLocation::agent).orElse("");
        long named = target.turn().map(TurnLocation::id).orElse(0L);
        Deque<List<Entry>> parts = new ArrayDeque<>();
        Optional<Conversation> next = Optional.of(target.conversation());
        Instant before = Instant.MAX;
        while (next.isPresent() && parts.size() < DEEPEST_FORK) {
            Conversation part = next.get();
            Instant end = before;
            parts.addFirst(index.turns(part).stream()
                    .filter(turn -> turn.id() == named
                            || (turn.time().isBefore(end)
                                    && (choice.subagents() || turn.agent().equals(agent))
                                    && isChosen(turn, choice)))
                    .map(turn -> new Entry(turn, part.ref(turn)))
                    .toList());
            before = part.first().isBefore(before) ? part.first() : before;
            next = agent.isEmpty() ? index.originOf(part) : Optional.empty();
        }
        return new Dialogue(
                target.conversation(), parts.stream().flatMap(List::stream).toList());
    }

    public int indexOf(TurnLocation turn) {
        return IntStream.range(0, entries.size())
                .filter(at -> entries.get(at).turn().id() == turn.id())
                .findFirst()
                .orElse(0);
    }

    private static boolean isChosen(TurnLocation turn, Choice choice) {
        return choice.onlyPrompts() ? turn.role() == Role.USER : choice.thinking() || turn.role() != Role.THINKING;
    }
}
