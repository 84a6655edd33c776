package pibmo.recall.transcript;

import java.util.Map;

/**
 * Holds one thing that was said or done. Its text is not masked.
 *
 * @param hash equal for every copy of the turn, in any file or on any machine
 * @param copyWindow the milliseconds within which an equal turn is a copy of this one, or {@link #ANY_TIME}
 * @param call equal for a call and its output, or 0 where the client does not say
 * @param tool the name of the tool that is called, or empty
 * @param failed whether the client marks this output as an error
 * @param arguments a call's, as texts, numbers, lists and maps
 */
public record Turn(
        Role role,
        String text,
        long hash,
        int copyWindow,
        long call,
        String tool,
        boolean failed,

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
                id.isEmpty() ? 0 : Text.hash("", id),
                "",
                false,
                Map.of());
    }

    /** Whether this is the summary that the client put in the place of the earlier turns. */
    public boolean isCompaction() {
        return role == Role.NOTE
                && (text.startsWith(COMPACTED.strip())
                        || text.startsWith("This session is being continued")
                        || text.contains("<state_snapshot>"));
    }

    public Turn calling(String name, Map<String, ?> given) {
        return new Turn(role, text, hash, copyWindow, call, name, failed, given);
    }

    public Turn failing(boolean hasFailed) {
        return new Turn(role, text, hash, copyWindow, call, tool, hasFailed, arguments);
    }

    public Turn as(Role other) {
        return new Turn(other, text, hash, copyWindow, call, tool, failed, arguments);
    }

    /** For a turn that the client may write out again, under a time that is up to this much later. */
    public Turn copiedWithin(int milliseconds) {
        return new Turn(role, text, hash, Math.max(copyWindow, milliseconds), call, tool, failed, arguments);
    }
}
