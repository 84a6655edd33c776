package pibmo.recall.agent.ledger;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Failure;

/** Reads one month of a ledger, up to a length. A reader that holds no lock thus sees the same lines each time. */
public record LedgerFile(Path path, long length) {
    private static final Pattern NAME = Pattern.compile("\\d{4}-\\d{2}\\.jsonl");

    /** Far above any real line. A longer one is damage, and is skipped without being held in memory. */
    private static final int LONGEST_LINE = 256 * 1024;

    /** Hears each sound line in turn, with its bytes but for the newline. */
    @FunctionalInterface
    public interface LineReader<E extends Exception> {
        void accept(Entry entry, byte[] line) throws E;
    }

    public static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    public String name() {
        return String.valueOf(path.getFileName());
    }

    public <E extends Exception> void read(LineReader<E> reader) throws DiskException, E {
        readFrom(0, reader);
    }

    /** For a reader that has had the earlier lines. A line that the offset cuts is passed over. */
    public <E extends Exception> void readFrom(long offset, LineReader<E> reader) throws DiskException, E {
        read(offset, new Continuity(), reader);
    }

    <E extends Exception> void read(long offset, Continuity continuity, LineReader<E> reader) throws DiskException, E {
        byte[] bytes = new byte[64 * 1024];
        ByteBuffer chunk = ByteBuffer.wrap(bytes);
        ByteBuffer line = ByteBuffer.allocate(LONGEST_LINE);
        try (OpenFile file = OpenFile.read(path)) {
            boolean more = true;
            for (long position = offset; more && position < length; position += chunk.position()) {
                more = file.fill(chunk.clear().limit((int) Math.min(chunk.capacity(), length - position)), position);
                split(bytes, chunk.position(), line, continuity, reader);
            }
        }
        // A line that lacks only its newline is true, and will read as whole once it is closed.
        endLine(line, continuity, reader);
    }

    private <E extends Exception> void split(
            byte[] bytes, int end, ByteBuffer line, Continuity continuity, LineReader<E> reader) throws E {

        int start = 0;
        for (int at = 0; at < end; at++) {
            // A power cut can leave zeros in place of a newline, with whole lines after them.
            if (bytes[at] == '\n' || bytes[at] == '\r' || bytes[at] == 0) {
                line.put(bytes, start, Math.min(at - start, line.remaining()));
                endLine(line, continuity, reader);
                start = at + 1;
            }
        }
        line.put(bytes, start, Math.min(end - start, line.remaining()));
    }

    private <E extends Exception> void endLine(ByteBuffer line, Continuity continuity, LineReader<E> reader) throws E {
        byte[] bytes = new byte[line.position()];
        line.flip().get(bytes).clear();
        Optional<Entry> entry = LineChecksum.holds(bytes) ? parse(bytes) : Optional.empty();
        if (entry.isPresent()) {
            continuity.sound(entry.get().sequence());
            reader.accept(entry.get(), bytes);
        } else if (LineChecksum.looksWhole(bytes)) {
            continuity.damaged();
        }
    }

    private Optional<Entry> parse(byte[] line) {
        try {
            JsonObject json = Json.parse(line);
            if (json.number("v") > Root.FORMAT) {
                throw new Failure("the ledger in " + path.getParent() + " has lines of format " + json.number("v")
                        + ", which a newer Recall wrote. Upgrade Recall; nothing was changed.");
            }
            return Optional.of(Entry.fromJson(json));
        } catch (JsonException unsound) {
            return Optional.empty();
        }
    }
}
