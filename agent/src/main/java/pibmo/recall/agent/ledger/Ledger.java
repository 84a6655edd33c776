package pibmo.recall.agent.ledger;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.Stamp;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.host.Failure;

/** A subtree's ledger: one file of JSON lines for each month. Bytes are only ever added to the newest. */
public final class Ledger {
    private static final Pattern FILE_NAME = Pattern.compile("\\d{4}-\\d{2}\\.jsonl");

    /** Far above any real line. A longer one is damage, and is skipped without being held in memory. */
    private static final int LONGEST_LINE = 256 * 1024;

    /** Hears each entry in turn. */
    @FunctionalInterface
    public interface Reader<E extends Exception> {
        void accept(Entry entry) throws E;
    }

    private final Subtree subtree;

    public Ledger(Subtree subtree) {
        this.subtree = subtree;
    }

    /** Reads every sound line in order. Torn and damaged ones are passed over. */
    public <E extends Exception> Continuity read(Reader<E> reader) throws DiskException, E {
        Continuity continuity = new Continuity();
        ByteBuffer chunk = ByteBuffer.allocate(64 * 1024);
        ByteBuffer line = ByteBuffer.allocate(LONGEST_LINE);
        for (Path path : files()) {
            try (OpenFile file = OpenFile.read(path)) {
                boolean more = true;
                for (long position = 0; more; position += chunk.limit()) {
                    more = file.fill(chunk.clear(), position);
                    split(chunk.flip(), line, continuity, reader);
                }
            }
            // A line that lacks only its newline is true, and will read as whole once it is closed.
            endLine(line, continuity, reader);
        }
        return continuity;
    }

    /** Returns once the lines are durable. */
    public void append(List<Entry> entries) throws DiskException {
        if (entries.isEmpty()) {
            return;
        }
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        entries.forEach(entry -> lines.writeBytes(LineChecksum.addTo(Json.line(entry.toJson()))));
        Path month =
                subtree.ledger().resolve(YearMonth.from(entries.get(0).time().atZone(ZoneOffset.UTC)) + ".jsonl");
        // Never an earlier file than the newest, so that the files stay in order when the clock goes back.
        Path path = newest().filter(newest -> newest.compareTo(month) > 0).orElse(month);
        Disk.createFoldersDurably(subtree.ledger());
        write(path, lines.toByteArray());
    }

    /** Closes a torn last line, and makes durable whatever a killed run left unsynced. */
    public void settle() throws DiskException {
        Optional<Path> newest = newest();
        if (newest.isPresent()) {
            write(newest.get(), new byte[0]);
        }
    }

    /** Changes whenever the ledger may have. */
    public String fingerprint() throws DiskException {
        StringBuilder text = new StringBuilder();
        for (Path file : files()) {
            text.append(file.getFileName())
                    .append(' ')
                    .append(Stamp.of(file).text())
                    .append('\n');
        }
        return text.toString();
    }

    private void write(Path path, byte[] lines) throws DiskException {
        try (OpenFile file = OpenFile.openOrCreate(path)) {
            long end = file.size();
            ByteBuffer last = ByteBuffer.allocate(1);
            if (end > 0 && file.fill(last, end - 1) && last.get(0) != '\n') {
                file.write(ByteBuffer.wrap(new byte[] {'\n'}), end++);
            }
            file.write(ByteBuffer.wrap(lines), end);
            file.sync();
        }
        Disk.syncFolder(subtree.ledger());
    }

    private <E extends Exception> void split(ByteBuffer chunk, ByteBuffer line, Continuity continuity, Reader<E> reader)
            throws E {
        while (chunk.hasRemaining()) {
            byte next = chunk.get();
            // A power cut can leave zeros in place of a newline, with whole lines after them.
            if (next == '\n' || next == 0) {
                endLine(line, continuity, reader);
            } else if (next != '\r' && line.hasRemaining()) {
                line.put(next);
            }
        }
    }

    private <E extends Exception> void endLine(ByteBuffer line, Continuity continuity, Reader<E> reader) throws E {
        byte[] bytes = new byte[line.position()];
        line.flip().get(bytes).clear();
        Optional<Entry> entry = LineChecksum.holds(bytes) ? parse(bytes) : Optional.empty();
        if (entry.isPresent()) {
            continuity.sound(entry.get().sequence());
            reader.accept(entry.get());
        } else if (LineChecksum.looksWhole(bytes)) {
            continuity.damaged();
        }
    }

    private Optional<Entry> parse(byte[] line) {
        try {
            JsonObject json = Json.parse(line);
            if (json.number("v") > Root.FORMAT) {
                throw new Failure("the ledger in " + subtree.ledger() + " has lines of format " + json.number("v")
                        + ", which a newer Recall wrote. Upgrade Recall; nothing was changed.");
            }
            return Optional.of(Entry.fromJson(json));
        } catch (JsonException unsound) {
            return Optional.empty();
        }
    }

    private Optional<Path> newest() throws DiskException {
        return files().stream().max(Comparator.naturalOrder());
    }

    private List<Path> files() throws DiskException {
        if (Stamp.ifPresent(subtree.ledger()).isEmpty()) {
            return List.of();
        }
        return Disk.list(subtree.ledger()).stream()
                .filter(file ->
                        FILE_NAME.matcher(String.valueOf(file.getFileName())).matches())
                .toList();
    }
}
