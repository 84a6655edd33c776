package pibmo.recall.history.store;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import pibmo.recall.transcript.FileChange;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;

/**
 * Says that a turn stands at one place of one file. It has all of the turn but its text.
 *
 * @param digest the {@link String#hashCode} of the text, which tells a shortened copy from the whole
 * @param offset of its record, and {@code number} its place among what starts there
 * @param timed whether the record gave the time, which otherwise is the file's
 * @param lastCall for an output whose hash has no id in it, its call or else the call before it; otherwise 0
 * @param anchor see {@link Turn}
 */
public record Occurrence(
        long hash,
        Role role,
        int digest,
        int length,
        long offset,
        int number,
        long time,
        boolean timed,
        int copyWindow,
        int call,
        int lastCall,
        String tool,
        Set<Mark> marks,
        int anchor,
        List<FileChange> files,
        List<Secret> secrets) {
    private static final Role[] ROLES = Role.values();
    private static final Mark[] MARKS = Mark.values();
    private static final int TIMED = 1 << 3;
    private static final int HAS_MARKS = 1 << 4;
    private static final int UNIQUE = 1 << 5;
    private static final int HAS_TOOL = 1 << 6;
    private static final int HAS_CALL = 1 << 7;
    private static final int HAS_LAST_CALL = 1 << 8;
    private static final int HAS_LISTS = 1 << 9;
    private static final int HAS_ANCHOR = 1 << 10;
    private static final int NUMBER_SHIFT = 11;

    /** Stands in for a secret, by the start of its hash. */
    public record Secret(String kind, String name, String fingerprint) {}

    public boolean has(Mark mark) {
        return marks.contains(mark);
    }

    /** Whether it is a prompt whose place in its conversation is known. */
    public boolean isPlacedPrompt() {
        return role == Role.USER && anchor != 0;
    }

    /** Identifies the text's document. Its upper half is that of the turn's hash. */
    @SuppressWarnings("EnumOrdinal") // The index is built anew whenever that order changes.
    public long textKey(long conversation) {
        long mixed = ((conversation + role.ordinal()) * 31 + hash + digest) * 0x9E3779B97F4A7C15L;
        return (hash & 0xFFFF_FFFF_0000_0000L) | (mixed >>> Integer.SIZE);
    }

    /** Whether a turn with this hash may have one of the texts with these keys. */
    public static boolean mayHaveText(long hash, long... textKeys) {
        for (long key : textKeys) {
            if ((hash ^ key) >>> Integer.SIZE == 0) {
                return true;
            }
        }
        return false;
    }

    /** The hash and the length come first, so that a reader can pass over the rest. A value that is usual takes one bit. */
    @SuppressWarnings("EnumOrdinal")
    void write(Output out, long firstOffset, long firstTime) {
        boolean hasLists = !files.isEmpty() || !secrets.isEmpty();
        Output body = new Output()
                .number(role.ordinal()
                        | bit(timed, TIMED)
                        | bit(!marks.isEmpty(), HAS_MARKS)
                        | bit(anchor != 0, HAS_ANCHOR)
                        | bit(copyWindow == Turn.ANY_TIME, UNIQUE)
                        | bit(!tool.isEmpty(), HAS_TOOL)
                        | bit(call != 0, HAS_CALL)
                        | bit(lastCall != 0, HAS_LAST_CALL)
                        | bit(hasLists, HAS_LISTS)
                        | (long) number << NUMBER_SHIFT)
                .digest(digest)
                .number(length)
                .number(offset - firstOffset)
                .number(time - firstTime);
        if (copyWindow != Turn.ANY_TIME) {
            body.number(copyWindow);
        }
        if (call != 0) {
            body.digest(call);
        }
        if (lastCall != 0) {
            body.digest(lastCall);
        }
        if (!tool.isEmpty()) {
            body.text(tool);
        }
        if (!marks.isEmpty()) {
            body.list(List.copyOf(marks), Output::constant);
        }
        if (anchor != 0) {
            body.digest(anchor);
        }
        if (hasLists) {
            body.list(files, (each, file) -> each.text(file.path()).flag(file.edited()))
                    .list(
                            secrets,
                            (each, secret) ->
                                    each.text(secret.kind).text(secret.name).text(secret.fingerprint));
        }
        out.hash(hash).bytes(body.done());
    }

    static List<Occurrence> listFrom(Input in, long firstOffset, LongPredicate hashes) {
        List<Occurrence> found = new ArrayList<>();
        long firstTime = in.number();
        for (int left = in.count(); left > 0; left--) {
            long hash = in.hash();
            int size = in.count();
            if (hashes.test(hash)) {
                found.add(from(in, hash, firstOffset, firstTime));
            } else {
                in.skip(size);
            }
        }
        return found;
    }

    private static Occurrence from(Input in, long hash, long firstOffset, long firstTime) {
        long bits = in.number();
        boolean hasLists = (bits & HAS_LISTS) != 0;
        return new Occurrence(
                hash,
                ROLES[(int) (bits & ConversationRow.ROLE_BITS)],
                in.digest(),
                in.count(),
                firstOffset + in.number(),
                (int) (bits >> NUMBER_SHIFT),
                firstTime + in.number(),
                (bits & TIMED) != 0,
                (bits & UNIQUE) != 0 ? Turn.ANY_TIME : in.count(),
                (bits & HAS_CALL) != 0 ? in.digest() : 0,
                (bits & HAS_LAST_CALL) != 0 ? in.digest() : 0,
                (bits & HAS_TOOL) != 0 ? in.text() : "",
                (bits & HAS_MARKS) != 0 ? EnumSet.copyOf(in.<Mark>list(each -> each.constant(MARKS))) : Set.of(),
                (bits & HAS_ANCHOR) != 0 ? in.digest() : 0,
                hasLists ? in.list(each -> new FileChange(each.text(), each.flag())) : List.of(),
                hasLists ? in.list(each -> new Secret(each.text(), each.text(), each.text())) : List.of());
    }

    private static int bit(boolean isSet, int bit) {
        return isSet ? bit : 0;
    }
}
