package pibmo.recall.transcript;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/**
 * Holds one thing that was said or done. Its text is not masked.
 *
 * @param hash equal for every copy of the turn, in any file or on any machine
 * @param copyWindow the milliseconds within which an equal turn is a copy of this one, or {@link #ANY_TIME}
 * @param call equal for a call and its output, or 0 where the client does not say
 * @param tool the name of the tool that is called, or in brackets where a text that answers no call is from, or empty
 * @param anchor 0, or for a prompt its place, which a later prompt takes after a rewind; for an output, its saved file
 * @param arguments a call's, as texts, numbers, lists and maps
 */
public record Turn(
        Role role,
        String text,
        long hash,
        int copyWindow,
        long call,
        String tool,
        Set<Mark> marks,
        int anchor,
        Map<String, ?> arguments)
        implements Event {
    /** The window of a turn that cannot be said twice, such as one with an id of its own. */
    public static final int ANY_TIME = Integer.MAX_VALUE;

    public static final String INTERRUPTED = "[interrupted]";

    /** The tool of an output that the client saved in a file of its own, and whose time is only that file's. */
    public static final String SAVED = "(saved in full)";

    public static final String COMPACTED = "[compacted] ";

    /** Enough to tell two calls of one id apart, and less than any client keeps when it shortens a copy. */
    private static final int HASHED_BESIDE_AN_ID = 40;

    /** Takes the client's id for the call or step, or none where its copies have different ones. */
    public static Turn of(Role role, String id, String raw) {
        String text = Text.clean(raw);
        String hashed = id.isEmpty() ? text : text.substring(0, Math.min(text.length(), HASHED_BESIDE_AN_ID));
        return new Turn(
                role,
                text,
                Text.hash(role.id() + id, hashed),
                id.isEmpty() ? 0 : ANY_TIME,
                callOf(id),
                "",
                Set.of(),
                0,
                Map.of());
    }

    /** For a text that the client or another agent put among the user's, such as a notification. It can be found. */
    public static Turn injected(String origin, String text) {
        return of(Role.TOOL_OUTPUT, "", text).from(origin);
    }

    /** For {@link Mark#REWINDS} and {@link Mark#DROPS}. {@code when} tells it from other notices about that place. */
    public static Turn notice(Mark kind, String place, long when) {
        return of(Role.NOTE, kind + place + when, kind.name()).with(kind).at(place);
    }

    /** For {@link Mark#RETRACTS}. */
    public static Turn retraction(long hash) {
        return new Turn(Role.NOTE, Mark.RETRACTS.name(), hash, 0, 0, "", Set.of(Mark.RETRACTS), 0, Map.of());
    }

    public static int anchorOf(String place) {
        return place.isEmpty() ? 0 : Long.hashCode(Text.hash("", place));
    }

    /** Whether these are the marks of a notice about other turns, which is never shown itself. */
    public static boolean isNotice(Set<Mark> marks) {
        return marks.contains(Mark.RETRACTS) || marks.contains(Mark.REWINDS) || marks.contains(Mark.DROPS);
    }

    public boolean failed() {
        return marks.contains(Mark.FAILED);
    }

    /** Whether this is the summary that the client put in the place of the earlier turns. */
    public boolean isCompaction() {
        return role == Role.NOTE
                && (text.startsWith(COMPACTED.strip()) || text.startsWith("This session is being continued"));
    }

    public Turn calling(String name, Map<String, ?> given) {
        return new Turn(role, text, hash, copyWindow, call, name, marks, anchor, given);
    }

    /** The same turn, as one that is not the user's or the assistant's. */
    public Turn from(String origin) {
        return as(Role.TOOL_OUTPUT).calling("(" + origin + ")", Map.of());
    }

    /** Pairs an output with its call, and leaves its hash alone. */
    public Turn answering(String id) {
        return new Turn(role, text, hash, copyWindow, callOf(id), tool, marks, anchor, arguments);
    }

    /** Gives it a text that reads better. Its hash, and so its ref and its copies, stay. */
    public Turn showing(String better) {
        return new Turn(role, Text.clean(better), hash, copyWindow, call, tool, marks, anchor, arguments);
    }

    public Turn failing(boolean hasFailed) {
        return withIf(hasFailed, Mark.FAILED);
    }

    public Turn withIf(boolean applies, Mark mark) {
        return applies ? with(mark) : this;
    }

    public Turn with(Mark mark) {
        Set<Mark> more = EnumSet.of(mark);
        more.addAll(marks);
        return new Turn(role, text, hash, copyWindow, call, tool, more, anchor, arguments);
    }

    /** Gives it an anchor, unless the name is empty. */
    public Turn at(String place) {
        return new Turn(role, text, hash, copyWindow, call, tool, marks, anchorOf(place), arguments);
    }

    public Turn as(Role other) {
        return new Turn(other, text, hash, copyWindow, call, tool, marks, anchor, arguments);
    }

    /** For a turn that the client may write out again, under a time that is up to this much later. */
    public Turn copiedWithin(int milliseconds) {
        return new Turn(role, text, hash, Math.max(copyWindow, milliseconds), call, tool, marks, anchor, arguments);
    }

    /** The {@link #call} of the call with this id, and of its output. */
    public static long callOf(String id) {
        return id.isEmpty() ? 0 : Text.hash("", id);
    }
}
