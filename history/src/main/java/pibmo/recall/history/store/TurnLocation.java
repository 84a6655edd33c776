package pibmo.recall.history.store;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;

/**
 * Holds a turn without its text, and the places where that lies.
 *
 * @param id unique in the archive
 * @param agent the subagent whose turn it is, or empty
 * @param call equal for a call and its output, or 0 where the client does not say
 * @param first the place that gives it its time and its rank among the turns
 * @param copies all of its places, the one with the best text first
 */
public record TurnLocation(
        long id,
        long conversation,
        Instant time,
        String agent,
        Set<Mark> marks,
        long call,
        Copy first,
        List<Copy> copies) {
    /** One place of a turn. */
    public record Copy(long file, Occurrence turn) {}

    /** The part of its ref after the colon. */
    public int ref() {
        return Long.hashCode(id);
    }

    public long file() {
        return first.file;
    }

    public long hash() {
        return first.turn.hash();
    }

    public Role role() {
        return isInjected() ? Role.TOOL_OUTPUT : first.turn.role();
    }

    public String tool() {
        return isInjected() ? "(client)" : first.turn.tool();
    }

    public boolean has(Mark mark) {
        return marks.contains(mark);
    }

    public boolean failed() {
        return has(Mark.FAILED);
    }

    /** That of its best text, in characters. */
    public int length() {
        return copies.get(0).turn.length();
    }

    /** A subagent's task has the role of a call too, but no tool and no output. */
    public boolean isCall() {
        return role() == Role.TOOL_CALL && !tool().isEmpty();
    }

    /** The same turn, to be read from a copy that has the text with this key. */
    public TurnLocation preferring(long textKey) {
        List<Copy> ordered = new ArrayList<>(copies);
        ordered.sort((one, other) -> Boolean.compare(
                other.turn.textKey(conversation) == textKey, one.turn.textKey(conversation) == textKey));
        return new TurnLocation(id, conversation, time, agent, marks, call, first, ordered);
    }

    TurnLocation with(Mark mark) {
        Set<Mark> more = EnumSet.of(mark);
        more.addAll(marks);
        return new TurnLocation(id, conversation, time, agent, more, call, first, copies);
    }

    /** The same turn, as more of another output. */
    TurnLocation continuing(TurnLocation output) {
        return new TurnLocation(id, conversation, output.time, output.agent, marks, output.call, first, copies);
    }

    private boolean isInjected() {
        return has(Mark.UNCONFIRMED) && first.turn.role() == Role.USER;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TurnLocation turn && id == turn.id && conversation == turn.conversation;
    }

    @Override
    public int hashCode() {
        return ref();
    }
}
