package pibmo.recall.transcript;

import java.util.List;
import java.util.Map;

/**
 * One thing that was said or done. Its text is not masked.
 *
 * @param hash equal for every copy of the turn, in any file or on any machine
 * @param unique whether an equal hash is the same turn at any time, whereas a message can be said again
 * @param call equal for a call and its output, or 0 where the client does not say
 * @param tool the name of the tool that is called, or empty
 * @param failed whether the client marks this output as an error
 * @param touches the files that a call edits or reads, as it spells them
 * @param arguments a call's, as texts, numbers, lists and maps
 */
public record Turn(
        Role role,
        String text,
        long hash,
        boolean unique,
        long call,
        String tool,
        boolean failed,
        List<Touch> touches,
        Map<String, ?> arguments) {
    public static final String INTERRUPTED = "[interrupted]";

    /** The tool of an output that the client saved in a file of its own, and whose time is only that file's. */
    public static final String SAVED = "(saved in full)";

    static final String COMPACTED = "[compacted] ";

    /** Enough to tell two calls of one id apart, and less than any client keeps when it shortens a copy. */
    private static final int HASHED_BESIDE_AN_ID = 40;

    public record Touch(String path, boolean edited) {}

    /** Takes the client's id for the call or step, or none where its copies have different ones. */
    static Turn of(Role role, String id, String raw) {
        String text = Text.clean(raw);
        String hashed = id.isEmpty() ? text : text.substring(0, Math.min(text.length(), HASHED_BESIDE_AN_ID));
        return new Turn(
                role,
                text,
                Text.hash(role.id() + id, hashed),
                !id.isEmpty(),
                id.isEmpty() ? 0 : Text.hash("", id),
                "",
                false,
                List.of(),
                Map.of());
    }

    /** Whether this is the summary that the client put in the place of the earlier turns. */
    public boolean isCompaction() {
        return role == Role.NOTE
                && (text.startsWith(COMPACTED.strip())
                        || text.startsWith("This session is being continued")
                        || text.contains("<state_snapshot>"));
    }

    Turn calling(String name, List<Touch> files, Map<String, ?> given) {
        return new Turn(role, text, hash, unique, call, name, failed, files, given);
    }

    Turn failing(boolean hasFailed) {
        return new Turn(role, text, hash, unique, call, tool, hasFailed, touches, arguments);
    }

    Turn as(Role other) {
        return new Turn(other, text, hash, unique, call, tool, failed, touches, arguments);
    }

    /** For a message that the client may have written out again, under a new time. */
    Turn perhapsReplayed() {
        return new Turn(role, text, hash, true, call, tool, failed, touches, arguments);
    }
}
