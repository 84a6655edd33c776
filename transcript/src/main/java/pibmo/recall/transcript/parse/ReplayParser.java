package pibmo.recall.transcript.parse;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import pibmo.recall.transcript.Parser;

/**
 * Parses JSON lines of which later ones change earlier ones, so that the file means something only as a whole. It is
 * always read from its start, and so its reader may let {@link Notes} decide a turn's hash.
 *
 * @param replay gives a new replay for each reading
 * @param start gives the state before the first record
 */
public record ReplayParser(Supplier<Replay> replay, RecordReader reader, Supplier<ParseState> start) implements Parser {
    /** Works out the records that the lines of one file amount to. */
    public interface Replay {
        void apply(JsonValue line);

        List<JsonValue> records();

        /** For lines that change nothing, but whose reader must see all of them. */
        static Replay asWritten() {
            List<JsonValue> lines = new ArrayList<>();
            return new Replay() {
                @Override
                public void apply(JsonValue line) {
                    lines.add(line);
                }

                @Override
                public List<JsonValue> records() {
                    return lines;
                }
            };
        }
    }

    @Override
    public Checkpoint parse(SeekableByteChannel file, Checkpoint from, Sink sink) throws IOException {
        Replay whole = replay.get();
        JsonFileParser plain = new JsonFileParser(JsonFileParser.Form.LINES, reader, start);
        JsonLines lines = new JsonLines(plain.form().open(file, 0), 0, reader::ignores);
        for (Optional<List<JsonValue>> line = lines.next(); line.isPresent(); line = lines.next()) {
            line.get().forEach(whole::apply);
        }
        List<JsonValue> records = whole.records();
        ParseState state = start.get();
        // Lines that amount to nothing are a sign of a new format.
        for (JsonValue record : records.isEmpty() && lines.resumeOffset() > 0 ? List.of(JsonValue.NOTHING) : records) {
            if (!sink.accept(plain.record(record, 0, state, false))) {
                break;
            }
        }
        return Checkpoint.START;
    }

    @Override
    public boolean readsFromStart() {
        return true;
    }
}
