package pibmo.recall.history.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.apache.lucene.store.ByteBuffersDataOutput;
import pibmo.recall.agent.disk.RelativePath;

/** Writes the values of a record as bytes, which {@link Input} reads in the same order. */
@SuppressWarnings("EnumOrdinal") // The index is built anew whenever such an order changes.
final class Output {
    private static final int FIRST_BLOCK_BITS = 6;
    private static final int LAST_BLOCK_BITS = 20;

    private final ByteBuffersDataOutput out = new ByteBuffersDataOutput(
            FIRST_BLOCK_BITS,
            LAST_BLOCK_BITS,
            ByteBuffersDataOutput.ALLOCATE_BB_ON_HEAP,
            ByteBuffersDataOutput.NO_REUSE);

    /** For a number that is mostly small, and takes few bytes then. */
    Output number(long value) {
        try {
            out.writeZLong(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    Output hash(long value) {
        out.writeLong(value);
        return this;
    }

    Output digest(int value) {
        out.writeInt(value);
        return this;
    }

    Output flag(boolean value) {
        return number(value ? 1 : 0);
    }

    Output constant(Enum<?> value) {
        return number(value.ordinal());
    }

    Output text(String value) {
        out.writeString(value);
        return this;
    }

    Output bytes(byte[] value) {
        number(value.length).out.writeBytes(value);
        return this;
    }

    Output path(RelativePath value) {
        return bytes(value.bytes());
    }

    <T> Output list(Collection<T> values, BiConsumer<Output, T> writer) {
        number(values.size());
        values.forEach(value -> writer.accept(this, value));
        return this;
    }

    byte[] done() {
        return out.toArrayCopy();
    }
}
