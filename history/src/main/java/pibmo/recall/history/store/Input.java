package pibmo.recall.history.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.store.ByteArrayDataInput;
import pibmo.recall.agent.disk.RelativePath;

/** Reads what an {@link Output} wrote. */
final class Input {
    private final ByteArrayDataInput in;

    Input(byte[] bytes) {
        in = new ByteArrayDataInput(bytes);
    }

    long number() {
        try {
            return in.readZLong();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int count() {
        return (int) number();
    }

    long hash() {
        return in.readLong();
    }

    int digest() {
        return in.readInt();
    }

    boolean flag() {
        return number() != 0;
    }

    <T> T constant(T[] values) {
        return values[count()];
    }

    String text() {
        try {
            return in.readString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    byte[] bytes() {
        byte[] value = new byte[count()];
        in.readBytes(value, 0, value.length);
        return value;
    }

    RelativePath path() {
        return RelativePath.fromBytes(bytes());
    }

    <T> List<T> list(Function<Input, T> reader) {
        int size = count();
        List<T> values = size == 0 ? List.of() : new ArrayList<>();
        while (values.size() < size) {
            values.add(reader.apply(this));
        }
        return values;
    }

    void skip(int bytes) {
        in.skipBytes(bytes);
    }
}
