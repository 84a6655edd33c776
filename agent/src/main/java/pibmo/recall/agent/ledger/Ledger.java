package pibmo.recall.agent.ledger;

import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.root.Subtree;

/**
 * Reads and writes a subtree's ledger: one file of JSON lines for each month. Bytes are only ever added to the newest.
 */
public final class Ledger {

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
        for (LedgerFile month : months()) {
            month.<E>read(0, continuity, (entry, line) -> reader.accept(entry));
        }
        return continuity;
    }

    /** The files as long as they are now, the oldest first. A link, a pipe or an empty file is none. */
    public List<LedgerFile> months() throws DiskException {
        List<LedgerFile> months = new ArrayList<>();
        for (Path file : files()) {
            FileStat.ifPresent(file)
                    .filter(stat -> stat.isRegular() && stat.size() > 0)
                    .ifPresent(stat -> months.add(new LedgerFile(file, stat.size())));
        }
        return months;
    }

    /** Returns once the lines are durable. */
    public void append(List<Entry> entries) throws DiskException {
        if (entries.isEmpty()) {
            return;
        }
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        entries.forEach(entry -> lines.writeBytes(LineChecksum.addTo(Json.line(entry.toJson()))));
        Disk.appendLines(fileFor(entries.get(0).time()), lines.toByteArray());
    }

    /** Makes sure of a file to append to, before stored files can take the disk's last inodes. */
    public void prepare(Instant now) throws DiskException {
        Path path = fileFor(now);
        if (Files.notExists(path)) {
            OpenFile.openOrCreate(path).close();
        }
    }

    /** Closes a torn last line, and makes durable whatever a killed run left unsynced. */
    public void settle() throws DiskException {
        Optional<Path> newest = newest();
        if (newest.isPresent()) {
            Disk.appendLines(newest.get(), new byte[0]);
        }
    }

    /** Changes whenever the ledger may have. */
    public String fingerprint() throws DiskException {
        StringBuilder text = new StringBuilder();
        for (Path file : files()) {
            text.append(file.getFileName())
                    .append(' ')
                    .append(FileStat.of(file).text())
                    .append('\n');
        }
        return text.toString();
    }

    /** Never an earlier file than the newest, so that the files stay in order when the clock goes back. */
    private Path fileFor(Instant time) throws DiskException {
        Path month = subtree.ledger().resolve(YearMonth.from(time.atZone(ZoneOffset.UTC)) + ".jsonl");
        Disk.createFoldersDurably(subtree.ledger());
        return newest().filter(newest -> newest.compareTo(month) > 0).orElse(month);
    }

    private Optional<Path> newest() throws DiskException {
        return files().stream().max(Comparator.naturalOrder());
    }

    private List<Path> files() throws DiskException {
        if (FileStat.ifPresent(subtree.ledger()).isEmpty()) {
            return List.of();
        }
        return Disk.list(subtree.ledger()).stream()
                .filter(file -> LedgerFile.isName(String.valueOf(file.getFileName())))
                .toList();
    }
}
