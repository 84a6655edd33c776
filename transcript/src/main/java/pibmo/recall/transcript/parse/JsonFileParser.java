package pibmo.recall.transcript.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import pibmo.recall.transcript.Event;
import pibmo.recall.transcript.ParsedRecord;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;

/**
 * Parses JSON lines, compressed with zstd or not, or one JSON document.
 *
 * @param start gives the state before the first record
 */
public record JsonFileParser(Form form, RecordReader reader, Supplier<ParseState> start) implements Parser {
    /** How the records lie in the file. */
    public enum Form {
        LINES,
        COMPRESSED_LINES,
        DOCUMENT;

        /** Goes by the usual endings of names. */
        public static Form of(String path) {
            if (path.endsWith(".zst")) {
                return COMPRESSED_LINES;
            }
            return path.endsWith(".json") || path.contains(".json.") ? DOCUMENT : LINES;
        }

        /** The file's bytes from an offset on, as they were before any compression. Closing them closes the file. */
        public InputStream open(SeekableByteChannel file, long offset) throws IOException {
            if (this != COMPRESSED_LINES) {
                return Channels.newInputStream(file.position(offset));
            }
            return new ZstdInputStreamNoFinalizer(Channels.newInputStream(file.position(0)));
        }
    }

    /** Whether the bytes are a whole JSON document, rather than one that is cut short or damaged. */
    public static boolean isWholeDocument(InputStream bytes) throws IOException {
        return JsonDocument.read(bytes, record -> true);
    }

    /** Loads the code that parsing needs, which takes a good part of a short run. */
    public static void loadAhead() {
        try {
            byte[] line = "{\"time\":\"2026-01-01T00:00:00Z\",\"parts\":[1]}\n".getBytes(UTF_8);
            new JsonLines(new ByteArrayInputStream(line), 0, (parent, field) -> false)
                    .next()
                    .orElseThrow()
                    .forEach(value -> new ParseState("", "").timed(value.get("time")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Checkpoint parse(SeekableByteChannel file, Checkpoint from, Sink sink) throws IOException {
        ParseState state = start.get();
        state.restore(from.state());
        if (form == Form.LINES) {
            return lines(new JsonLines(form.open(file, from.offset()), from.offset(), reader::ignores), state, sink);
        }
        if (form == Form.DOCUMENT) {
            if (!JsonDocument.read(form.open(file, 0), value -> sink.accept(record(value, 0, state, false)))) {
                sink.accept(record(JsonValue.NOTHING, 0, state, false));
            }
            return Checkpoint.START;
        }
        try (InputStream plain = form.open(file, 0)) {
            plain.skipNBytes(from.offset());
            lines(new JsonLines(plain, from.offset(), reader::ignores), state, sink);
        } catch (ZstdIOException | EOFException damaged) {
            // What came before the damage has been read.
        }
        return Checkpoint.START;
    }

    @Override
    public boolean readsFromStart() {
        return form != Form.LINES;
    }

    /** Stops only between two lines, since a checkpoint cannot lie inside one. */
    private Checkpoint lines(JsonLines lines, ParseState state, Sink sink) throws IOException {
        boolean goOn = true;
        while (goOn) {
            Optional<List<JsonValue>> line = lines.next();
            if (line.isEmpty()) {
                break;
            }
            boolean ended = lines.resumeOffset() > lines.lineOffset();
            String before = ended ? "" : state.save();
            for (JsonValue value : line.get().isEmpty() ? List.of(JsonValue.NOTHING) : line.get()) {
                goOn &= sink.accept(record(value, lines.lineOffset(), state, ended && form == Form.LINES));
            }
            if (!ended) {
                return new Checkpoint(lines.resumeOffset(), before);
            }
        }
        return new Checkpoint(lines.resumeOffset(), state.save());
    }

    ParsedRecord record(JsonValue value, long offset, ParseState state, boolean settled) {
        List<Turn> turns = new ArrayList<>();
        reader.read(value, state, turns);
        List<Event> events = new ArrayList<>(turns.size() + 1);
        SessionInfo info = state.endRecord();
        events.add(info);
        for (Turn turn : turns) {
            if (!turn.text().isEmpty() || turn.failed()) {
                // A subagent's prompt is its parent's doing, not the user's.
                events.add(turn.role() == Role.USER && state.isSubagent() ? turn.as(Role.TOOL_CALL) : turn);
                events.addAll(ToolCalls.filesOf(turn));
            }
        }
        boolean spoke = events.size() > 1 && turns.stream().anyMatch(turn -> !Turn.isNotice(turn.marks()));
        boolean substantial = spoke || !value.exists() || !reader.isBookkeeping(value);
        if (info.titleRank() != SessionInfo.TitleRank.NONE) {
            events.add(Turn.of(Role.TITLE, "", info.title()).copiedWithin(Turn.ANY_TIME));
        }
        state.addUsageTo(events);
        return new ParsedRecord(offset, events, substantial, settled);
    }
}
