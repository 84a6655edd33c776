package pibmo.recall.history.index;

import pibmo.recall.transcript.Role;

/**
 * A turn's row id, which packs its conversation, its place there, its size and its role. So a word's postings alone
 * are enough to rank candidates, with no look into any table.
 */
@SuppressWarnings("EnumOrdinal") // The index is built anew whenever such an order changes.
public final class TurnId {
    static final int MOST_TURNS = 1 << 23;

    private static final int CONVERSATION_SHIFT = 28;
    private static final Role[] ROLES = Role.values();

    private TurnId() {}

    static long of(long conversation, long place, int length, Role role) {
        int size = length < 400 ? 0 : length < 2000 ? 1 : length < 10_000 ? 2 : 3;
        return first(conversation) | place << 5 | (long) size << 3 | role.ordinal();
    }

    public static long first(long conversation) {
        return conversation << CONVERSATION_SHIFT;
    }

    public static long last(long conversation) {
        return first(conversation + 1) - 1;
    }

    public static long conversation(long id) {
        return id >> CONVERSATION_SHIFT;
    }

    /** From 0 for a few lines, to 3 for ten thousand characters or more. */
    public static int size(long id) {
        return (int) (id >> 3) & 3;
    }

    public static Role role(long id) {
        return ROLES[(int) id & 7];
    }
}
