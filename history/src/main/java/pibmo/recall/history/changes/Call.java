package pibmo.recall.history.changes;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Step;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.FileChange;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.parse.ToolCalls;

/**
 * Holds a tool call that was not refused, with its outputs.
 *
 * @param ran whether it has an output, or the assistant went on after it. An empty output is no turn
 */
public record Call(Conversation conversation, Step step, boolean ran) {
    /** Those of a conversation and its subagents, in order, without what a fork has from its origin. */
    public static List<Call> allIn(SearchIndex index, long number) {
        Conversation conversation = index.conversation(number);
        List<Dialogue.Entry> entries =
                Dialogue.of(index, conversation, new Dialogue.Choice(Dialogue.Form.WHOLE, false, true))
                        .entries()
                        .stream()
                        .filter(entry -> entry.turn().conversation() == number)
                        .toList();
        List<Step> steps = Step.of(entries, Integer.MAX_VALUE);
        Deque<Call> calls = new ArrayDeque<>();
        boolean wentOn = false;
        for (int at = steps.size() - 1; at >= 0; at--) {
            Step step = steps.get(at);
            Role role = step.turn().role();
            wentOn = role == Role.ASSISTANT
                    || !step.outputs().isEmpty()
                    || (wentOn && role != Role.USER && role != Role.NOTE);
            if (step.turn().isCall() && !step.has(Mark.REFUSED)) {
                calls.addFirst(new Call(conversation, step, wentOn));
            }
        }
        return List.copyOf(calls);
    }

    public TurnLocation turn() {
        return step.turn();
    }

    public String ref() {
        return step.entry().ref();
    }

    public Instant time() {
        return turn().time();
    }

    /** The time of its last output. */
    public Instant ended() {
        return step.entries()
                .map(entry -> entry.turn().time())
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    public List<TurnLocation> outputs() {
        return step.outputs().stream().map(Dialogue.Entry::turn).toList();
    }

    public boolean failed() {
        return step.failure().isPresent();
    }

    public boolean isShell() {
        return ToolCalls.isShell(turn().tool());
    }

    /** With absolute paths, where the conversation has a folder. */
    public List<FileChange> files() {
        return turn().copies().get(0).turn().files();
    }
}
