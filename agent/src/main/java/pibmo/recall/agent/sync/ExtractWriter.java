package pibmo.recall.agent.sync;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Observation;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.ledger.Action;
import pibmo.recall.agent.ledger.Change;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.source.SourceFile;

/**
 * Adds to one extract the rows that it lacks, each as a line {@code {"table":…,"key":…,"row":…}}. A row that has changed
 * is a new line, and one that is gone gets a line with {@code "deleted":true}.
 *
 * <p>Either {@link #finish} hands the new lines to the batch, or closing takes them back.
 */
final class ExtractWriter implements AutoCloseable {
    private static final String ROW = ",\"row\":";
    private static final String DELETED = ",\"deleted\":true}";

    /** Writes a row as one JSON value without a newline. It is called again if the row is new. */
    @FunctionalInterface
    interface Row {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Archive archive;
    private final Batch batch;
    private final SourceFile file;
    private final List<Version> versions;

    /** The hash of the last line of each row that is not deleted, by the start of that line, which has its table and key. */
    private final Map<String, Content> stored = new LinkedHashMap<>();

    private final Set<String> seen = new HashSet<>();
    private Optional<Version> base = Optional.empty();
    private RunningHash hash = new RunningHash();
    private @Nullable Write write;
    private @Nullable OpenFile target;
    private final OutputStream out = new BufferedOutputStream(new Appender(), 64 * 1024);

    /** Takes a file with the extract's path, and the stamp of what the rows come from. */
    ExtractWriter(Archive archive, Batch batch, Recovery recovery, SourceFile file) throws DiskException {
        this.archive = archive;
        this.batch = batch;
        this.file = file;
        versions = recovery.settledVersions(FileId.of(file));
        if (!versions.isEmpty()) {
            load(versions.get(0));
        }
    }

    /** Tells whether the row is new or has changed. */
    boolean add(String table, String key, Row row) throws DiskException {
        String start = new String(
                ("{\"table\":" + Json.quoted(table) + ",\"key\":" + Json.quoted(key)).getBytes(UTF_8), ISO_8859_1);
        seen.add(start);
        LineHash line = new LineHash();
        if (stored.containsKey(start)) {
            writing(() -> writeLine(start, row, line));
            if (line.hash.content().equals(stored.get(start))) {
                return false;
            }
        }
        writing(() -> writeLine(start, row, out));
        return true;
    }

    /** Marks as deleted each row that was not added this time. */
    void deleteOthers() throws DiskException {
        for (String start : stored.keySet()) {
            if (!seen.contains(start)) {
                writing(() -> out.write((start + DELETED + "\n").getBytes(ISO_8859_1)));
            }
        }
    }

    /** Takes what a later run may compare with, in order not to read the rows again. */
    void finish(String fingerprint) throws DiskException {
        writing(out::flush);
        FileId id = FileId.of(file);
        if (write != null) {
            closeTarget();
            batch.add(new Batch.Pending(file, requireNonNull(write), hash.content(), false, fingerprint));
            write = null;
        } else if (base.isPresent()) {
            State state = new State.Stored(base.get().stored(), base.get().content(), false);
            if (archive.catalog()
                    .lastChange(id)
                    .filter(last -> last.stillHolds(state))
                    .isEmpty()) {
                batch.note(file.source(), id, Change.of(Action.RETURNED, state, file.stat()));
            }
            batch.observe(id, new Observation(fingerprint, Observation.Standing.KEPT));
            archive.tally().count(Count.UNCHANGED, id, 0);
        }
    }

    @Override
    public void close() throws DiskException {
        try {
            closeTarget();
        } finally {
            if (write != null) {
                batch.undo(write);
            }
        }
    }

    private void closeTarget() throws DiskException {
        OpenFile open = target;
        target = null;
        if (open != null) {
            open.close();
        }
    }

    /** Nothing is added to a damaged extract. Its rows go to a new version instead. */
    private void load(Version version) {
        try (FileBytes in = archive.files().open(version.stored())) {
            LineScanner lines = new LineScanner();
            ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(256 * 1024, version.length() + 1));
            for (boolean more = true; more; ) {
                more = in.fill(chunk.clear(), hash.length());
                hash.add(chunk.flip().duplicate());
                lines.scan(chunk.array(), chunk.limit());
            }
            base = Optional.of(version).filter(sound -> hash.content().equals(sound.content()));
        } catch (DiskException e) {
            base = Optional.empty();
        }
        if (base.isEmpty()) {
            stored.clear();
            hash = new RunningHash();
            archive.tally()
                    .warn(
                            version.stored()
                                    + " is damaged or missing, so its rows are kept anew beside it. Run \"recall verify --repair\".");
        }
    }

    private static void writeLine(String start, Row row, OutputStream to) throws IOException {
        to.write((start + ROW).getBytes(ISO_8859_1));
        row.writeTo(to);
        to.write(new byte[] {'}', '\n'});
    }

    private interface Step {
        void run() throws IOException;
    }

    private void writing(Step step) throws DiskException {
        try {
            step.run();
        } catch (IOException e) {
            throw e instanceof DiskException known ? known : new DiskException("extract", file.location(), e);
        }
    }

    /** Notes the start and the hash of each stored line, without holding the line. */
    private final class LineScanner {
        private final StringBuilder start = new StringBuilder();
        private RunningHash line = new RunningHash();
        private boolean inRow;

        void scan(byte[] bytes, int length) {
            int from = 0;
            for (int at = 0; at < length; at++) {
                if (bytes[at] == '\n') {
                    line.add(ByteBuffer.wrap(bytes, from, at + 1 - from));
                    from = at + 1;
                    endLine();
                } else if (!inRow) {
                    // A quote inside a key is escaped, so this text comes first after the key.
                    start.append((char) (bytes[at] & 0xFF));
                    inRow = bytes[at] == ':' && start.indexOf(ROW, start.length() - ROW.length()) >= 0;
                }
            }
            line.add(ByteBuffer.wrap(bytes, from, length - from));
        }

        private void endLine() {
            String row = start.substring(0, Math.max(0, start.length() - (inRow ? ROW : DELETED).length()));
            if (inRow) {
                stored.put(row, line.content());
            } else {
                stored.remove(row);
            }
            start.setLength(0);
            line = new RunningHash();
            inRow = false;
        }
    }

    private static final class LineHash extends OutputStream {
        final RunningHash hash = new RunningHash();

        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            hash.add(ByteBuffer.wrap(bytes, offset, length));
        }
    }

    /** Writes to the end of the extract, or to a staged file if there is none. It opens neither until it must. */
    private final class Appender extends OutputStream {
        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws DiskException {
            archive.staging().space().take(length);
            if (target == null && base.isPresent()) {
                archive.unpacker().unpack(base.get().stored(), base.get().content());
                archive.staging().begin();
                target = OpenFile.extend(archive.subtree().locate(base.get().stored()));
                write = new Write.Extend(base.get());
            } else if (target == null) {
                target = OpenFile.create(archive.staging().newPath());
                write = new Write.Create(target.path(), versions);
            }
            target.write(ByteBuffer.wrap(bytes, offset, length), hash.length());
            hash.add(ByteBuffer.wrap(bytes, offset, length));
        }
    }
}
