package pibmo.recall.transcript.parse;

import java.util.List;
import pibmo.recall.transcript.Turn;

/** Reads one kind of a client's JSON records. */
public interface RecordReader {
    /** Adds the record's turns, and notes in the state what it says of the conversation. */
    void read(JsonValue record, ParseState state, List<Turn> turns);

    /** Whether a file of nothing but such records is an ordinary empty conversation, rather than a new format. */
    default boolean isBookkeeping(JsonValue record) {
        return false;
    }

    /**
     * Whether a field is not worth parsing, such as a copy or a signature. It is asked only of a record's own fields, for
     * which {@code parent} is empty, and of those one level below.
     */
    default boolean ignores(String parent, String field) {
        return false;
    }
}
