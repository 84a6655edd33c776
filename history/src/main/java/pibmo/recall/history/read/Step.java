package pibmo.recall.history.read;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;

/** Holds a turn, with its outputs if it is a tool call. */
public record Step(Dialogue.Entry entry, List<Dialogue.Entry> outputs) {

    private static final int MOST_OUTPUTS = 4;

    /** Where the client does not say, calls that were made together are taken to be answered in their order. */
    public static List<Step> of(List<Dialogue.Entry> entries) {
        List<Step> steps = new ArrayList<>();
        Map<Long, Step> byCall = new HashMap<>();
        Deque<Step> unanswered = new ArrayDeque<>();
        Role before = Role.NOTE;
        for (Dialogue.Entry entry : entries) {
            TurnLocation turn = entry.turn();
            Step step = new Step(entry, new ArrayList<>());
            if (turn.role() == Role.USER || (turn.role() == Role.TOOL_CALL && before != Role.TOOL_CALL)) {
                unanswered.clear();
            }
            if (turn.isCall()) {
                byCall.put(turn.call(), step);
                unanswered.add(step);
            }
            Optional<Step> asked = Optional.of(turn)
                    .filter(output ->
                            output.role() == Role.TOOL_OUTPUT && !output.tool().equals(Turn.SAVED))
                    .flatMap(output -> Optional.ofNullable(
                                    output.call() == 0 ? unanswered.poll() : byCall.get(output.call()))
                            .or(() -> lastIfACall(steps)))
                    .filter(call -> call.outputs.size() < MOST_OUTPUTS);
            asked.ifPresentOrElse(call -> call.outputs.add(entry), () -> steps.add(step));
            before = turn.role();
        }
        return steps;
    }

    public TurnLocation turn() {
        return entry.turn();
    }

    public Stream<Dialogue.Entry> entries() {
        return Stream.concat(Stream.of(entry), outputs.stream());
    }

    public Optional<TurnLocation> failure() {
        return entries().map(Dialogue.Entry::turn).filter(TurnLocation::failed).findFirst();
    }

    private static Optional<Step> lastIfACall(List<Step> steps) {
        return Optional.of(steps)
                .filter(all -> !all.isEmpty())
                .map(all -> all.get(all.size() - 1))
                .filter(step -> step.turn().isCall());
    }
}
