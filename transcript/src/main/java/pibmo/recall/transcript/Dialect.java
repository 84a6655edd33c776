package pibmo.recall.transcript;

import java.util.List;

/** One client's records. Adding a client is one of these, and its rows in {@link Format}. */
interface Dialect {
    /** Adds the record's turns, and notes in the setting what it says of the conversation. */
    void read(Node record, Setting setting, List<Turn> turns);

    /** Whether a file of nothing but such records is an ordinary empty conversation, rather than a new format. */
    default boolean isBookkeeping(Node record) {
        return false;
    }
}
