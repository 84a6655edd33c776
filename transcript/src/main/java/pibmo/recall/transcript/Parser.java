package pibmo.recall.transcript;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;

/** Reads one file as a stream of records. No content makes it fail, and what it gives depends on that file alone. */
public interface Parser {
    /**
     * Where a reading goes on.
     *
     * @param state what the records before the offset have said, or empty
     */
    record Checkpoint(long offset, String state) {
        public static final Checkpoint START = at(0);

        /** Good for reading a record's turns again, but not for whose they are. */
        public static Checkpoint at(long offset) {
            return new Checkpoint(offset, "");
        }
    }

    /** Hears each record, and tells whether to go on. */
    @FunctionalInterface
    interface Sink {
        boolean accept(ParsedRecord record);
    }

    /** Returns the checkpoint after the last settled record. The caller closes the file. */
    Checkpoint parse(SeekableByteChannel file, Checkpoint from, Sink sink) throws IOException;

    /** Whether reaching a record costs as much as reading all that come before it. */
    default boolean readsFromStart() {
        return false;
    }
}
