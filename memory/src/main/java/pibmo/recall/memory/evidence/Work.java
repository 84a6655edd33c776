package pibmo.recall.memory.evidence;

import java.util.List;
import java.util.Set;
import pibmo.recall.history.index.Conversation;

/**
 * Holds what was said, run and touched in one conversation, each in the order in which it happened.
 *
 * @param recalls the ids of the turns in which Recall itself answered
 */
public record Work(
        Conversation conversation,
        List<Said> said,
        List<Run> runs,
        List<Touch> touches,
        List<Choice> choices,
        Set<Long> recalls) {
    /** A prompt or a reply. Its position is its place among the conversation's steps. */
    public record Said(String text, Evidence evidence, int position) {}

    /** An edit or a reading of a file, whose path is from the conversation's folder if it lies there. */
    public record Touch(String path, boolean edited, Evidence evidence, int position) {}

    public List<Said> saidBy(Origin origin) {
        return said.stream().filter(one -> one.evidence.origin() == origin).toList();
    }

    /** Those after one position and before another. */
    public List<Touch> editsBetween(int from, int to) {
        return touches.stream()
                .filter(touch -> touch.edited && touch.position > from && touch.position < to)
                .toList();
    }
}
