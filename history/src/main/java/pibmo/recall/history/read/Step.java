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
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;

/** Holds a turn, with its outputs if it is a tool call. */
public record Step(Dialogue.Entry entry, List<Dialogue.Entry> outputs) {

    /**
     * Where the client does not say, calls that were made together are taken to be answered in their order.
     *
     * @param mostOutputs beyond which an output is a step of its own
     */
    public static List<Step> of(List<Dialogue.Entry> entries, int mostOutputs) {
        List<Step> steps = new ArrayList<>();
        Map<String, Step> byRef = new HashMap<>();
        Deque<Step> unanswered = new ArrayDeque<>();
        Role before = Role.NOTE;
        for (Dialogue.Entry entry : entries) {
            TurnLocation turn = entry.turn();
            Step step = new Step(entry, new ArrayList<>());
            if (turn.role() == Role.USER || (turn.role() == Role.TOOL_CALL && before != Role.TOOL_CALL)) {
                unanswered.clear();
            }
            if (turn.isCall()) {
                byRef.put(entry.ref(), step);
                unanswered.add(step);
            }
            Optional<Step> asked = Optional.ofNullable(byRef.get(entry.call()));
            // An output with a name is from somewhere else than a call.
            if (asked.isEmpty()
                    && turn.role() == Role.TOOL_OUTPUT
                    && turn.tool().isEmpty()) {
                asked = Optional.ofNullable(unanswered.poll()).or(() -> lastIfACall(steps));
            }
            asked.filter(call -> call.outputs.size() < mostOutputs)
                    .ifPresentOrElse(call -> call.outputs.add(entry), () -> steps.add(step));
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

    public boolean has(Mark mark) {
        return entries().anyMatch(one -> one.turn().has(mark));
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
