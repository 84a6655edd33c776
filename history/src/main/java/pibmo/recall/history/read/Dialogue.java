package pibmo.recall.history.read;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Role;

/** Lists the turns of a conversation that are to be shown, in order, each with its ref. */
public record Dialogue(Conversation conversation, List<Entry> entries) {
    private static final int DEEPEST_FORK = 20;

    /** Whose turns to show. */
    public enum Form {
        /** Also the tool calls, their output and the client's remarks. */
        WHOLE,
        /** The user's and the assistant's. */
        DIALOGUE,
        PROMPTS;

        /** The narrowest that is asked for. */
        public static Form of(boolean prompts, boolean dialogue) {
            if (prompts) {
                return PROMPTS;
            }
            return dialogue ? DIALOGUE : WHOLE;
        }
    }

    /** Which turns to show. */
    public record Choice(Form form, boolean thinking, boolean subagents) {
        /** For all of a conversation in one file. Its subagents talk to the assistant, so they are no part of the dialogue. */
        public static Choice toExport(boolean dialogue, boolean thinking) {
            return new Choice(Form.of(false, dialogue), thinking, !dialogue);
        }

        boolean admits(Role role) {
            return switch (role) {
                case USER -> true;
                case ASSISTANT, MEMORY -> form != Form.PROMPTS;
                case THINKING -> form != Form.PROMPTS && thinking;
                default -> form == Form.WHOLE;
            };
        }
    }

    /**
     * A turn with its ref.
     *
     * @param call for an output, the ref of its call if the client tells which that is; otherwise empty
     * @param late whether other steps lie between it and that call
     */
    public record Entry(TurnLocation turn, String ref, String call, boolean late) {}

    public static Dialogue of(SearchIndex index, Conversation conversation, Choice choice) {
        return of(index, new SearchIndex.Target(conversation, Optional.empty()), choice);
    }

    /** The client may have deleted a conversation before any run, and left its subagents' files. They are shown then. */
    public static Dialogue orOfSubagents(SearchIndex index, SearchIndex.Target target, Choice choice) {
        Dialogue own = of(index, target, choice);
        return own.entries.isEmpty() ? of(index, target, new Choice(choice.form, choice.thinking, true)) : own;
    }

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
            parts.addFirst(entriesOf(
                    part,
                    index.turns(part).stream()
                            .filter(turn -> turn.id() == named
                                    || (turn.time().isBefore(end)
                                            && (choice.subagents()
                                                    || turn.agent().equals(agent))
                                            && choice.admits(turn.role())))
                            .toList()));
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

    private static List<Entry> entriesOf(Conversation conversation, List<TurnLocation> turns) {
        Map<Long, String> calls = new HashMap<>();
        List<Entry> entries = new ArrayList<>(turns.size());
        for (TurnLocation turn : turns) {
            String ref = conversation.ref(turn);
            if (turn.isCall() && turn.call() != 0) {
                calls.put(turn.call(), ref);
            }
            String call = turn.isCall() ? "" : calls.getOrDefault(turn.call(), "");
            boolean late =
                    !call.isEmpty() && entries.get(entries.size() - 1).turn.call() != turn.call();
            entries.add(new Entry(turn, ref, call, late));
        }
        return entries;
    }
}
