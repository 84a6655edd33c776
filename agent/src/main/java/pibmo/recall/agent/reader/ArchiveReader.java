package pibmo.recall.agent.reader;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.ledger.LedgerFile;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.stored.FileCopy;
import pibmo.recall.agent.stored.RecordedBytes;
import pibmo.recall.host.Deadline;

/**
 * Reads what the ledgers record, and the recorded bytes from any copy within reach: in the root, or at its last
 * destination. Its callers need not know where a stored file lies, or whether it is packed. Several threads may use it.
 */
public final class ArchiveReader {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final ThreadLocal<Chunks> CHUNKS = ThreadLocal.withInitial(() -> new Chunks(offset -> {}));
    /** Far enough back for a line that was half written at the last look. Lines that are read twice do no harm. */
    private static final int OVERLAP = 16 * 1024;

    /**
     * The new lines of a ledger.
     *
     * @param whole whether they are all of its lines, so that what they do not record is no longer recorded
     */
    public record Changes(Manifest manifest, boolean whole, LedgerPosition end) {}

    /** The root's own copy of a subtree first. */
    private final SortedMap<String, List<CopyFinder>> byMachine = new TreeMap<>();

    private final Root root;
    private final String own;
    private boolean complete = true;
    private @Nullable Forgotten forgotten;

    private ArchiveReader(Root root) throws DiskException {
        this.root = root;
        own = root.isInitialised() ? ConfigFile.read(root).machine() : "";
        root.subtrees().forEach(subtree -> add(subtree, !isOwn(subtree.name())));
    }

    public ArchiveReader(Root root, Consumer<String> warn) throws DiskException {
        this(root);
        Destinations.last(root).map(Destinations.Known::folder).ifPresent(folder -> {
            List<Subtree> there = Deadline.within(PATIENCE, () -> subtreesIfAny(new Root(folder)))
                    .orElse(List.of());
            if (there.isEmpty()) {
                complete = false;
                warn.accept(
                        folder
                                + " is out of reach, so other machines' conversations are left out, or shown without their text.");
            }
            there.forEach(subtree -> add(subtree, true));
        });
    }

    /** For a reader that needs only what the root itself holds, and must not wait for a mount. */
    public static ArchiveReader withoutDestination(Root root) throws DiskException {
        return new ArchiveReader(root);
    }

    /** Those within reach, in the order of their names. */
    public Set<String> machines() {
        return byMachine.keySet();
    }

    /** Whether every root is within reach, so that a machine which is not listed does not exist. */
    public boolean isComplete() {
        return complete;
    }

    public boolean isOwn(String machine) {
        return machine.equals(own);
    }

    /** Every copy of every machine's subtree. */
    public List<Subtree> subtrees() {
        return byMachine.values().stream()
                .flatMap(List::stream)
                .map(CopyFinder::subtree)
                .toList();
    }

    /** Fails rather than show what may be forgotten. */
    public synchronized Forgotten forgotten() {
        try {
            forgotten = forgotten == null ? Forgotten.in(List.of(root), subtrees()) : forgotten;
            return forgotten;
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /** Tells an index that was built before something was forgotten, or brought back. */
    public String forgottenDigest() {
        return forgotten()
                .digest(Optional.of(own).filter(name -> !name.isEmpty()).map(root::subtree));
    }

    /** Whether nothing of a file may be read: it is forgotten whole, or has forgotten text and has been removed. */
    public boolean isForgotten(FileId file, StoredContent content) {
        return forgotten().covers(file)
                || (forgotten().releases(file, content.stored())
                        && locate(content).isEmpty());
    }

    /** Where each copy lies. */
    public List<Path> locateAll(StoredContent content) {
        return copiesOf(content).map(FileCopy::place).distinct().toList();
    }

    public Manifest manifest(String machine) throws DiskException {
        return manifest(machine, Instant.MAX);
    }

    /** What the ledger recorded at a moment. */
    public Manifest manifest(String machine, Instant asOf) throws DiskException {
        return Manifest.take(months(machine), month -> 0, entry -> !entry.time().isAfter(asOf));
    }

    /** Gives every line in order. */
    public void entries(String machine, Consumer<Entry> reader) throws DiskException {
        for (LedgerFile month : months(machine)) {
            month.read((entry, line) -> reader.accept(entry));
        }
    }

    /** How many bytes of the ledger lie beyond a position, without opening it. */
    public long bytesAfter(String machine, LedgerPosition position) throws DiskException {
        return position.bytesBehind(months(machine));
    }

    public Changes changesAfter(String machine, LedgerPosition position) throws DiskException {
        List<LedgerFile> months = months(machine);
        boolean whole = !position.isStartOf(months);
        List<LedgerFile> unread = months.stream()
                .filter(month -> whole || month.length() > position.offsetIn(month))
                .toList();
        Manifest manifest = Manifest.take(
                unread, month -> whole ? 0 : Math.max(0, position.offsetIn(month) - OVERLAP), entry -> true);
        return new Changes(manifest, whole, LedgerPosition.atEndOf(months));
    }

    /** Opens the first copy, without checking its bytes. */
    public SeekableByteChannel open(StoredContent content) throws IOException {
        return open(
                copiesOf(content).findFirst().orElseThrow(() -> new NoSuchFileException(content.toString())), content);
    }

    /** The first copy that has the recorded hash, for a reader that opens it more than once. */
    public Optional<StoredContent.Opener> findSound(StoredContent content) {
        Chunks chunks = CHUNKS.get();
        return copiesOf(content)
                .filter(copy -> copy.holds(content.content(), chunks))
                .findFirst()
                .map(copy -> () -> open(copy, content));
    }

    /** Gives each copy in turn to {@code attempt}, until that accepts one. Tells whether it did. */
    public boolean tryCopies(StoredContent content, Attempt attempt) {
        return copiesOf(content).anyMatch(copy -> {
            try (SeekableByteChannel file = open(copy, content)) {
                return attempt.succeedsWith(file);
            } catch (IOException unreadable) {
                return false;
            }
        });
    }

    /** Where the first copy lies, for people and their own tools. */
    public Optional<Path> locate(StoredContent content) {
        return copiesOf(content).findFirst().map(FileCopy::place);
    }

    /** Changes whenever a copy appears, goes or is written, as in a repair. */
    public String stateOf(StoredContent content) {
        StringBuilder state = new StringBuilder();
        copiesOf(content).forEach(copy -> {
            try {
                state.append(FileStat.of(copy.place()).text()).append(';');
            } catch (DiskException gone) {
                // Then it is no copy.
            }
        });
        return state.toString();
    }

    /** Something that is tried on one copy of a file. */
    @FunctionalInterface
    public interface Attempt {
        boolean succeedsWith(SeekableByteChannel file) throws IOException;
    }

    private Stream<FileCopy> copiesOf(StoredContent content) {
        return byMachine.getOrDefault(content.machine(), List.of()).stream()
                .flatMap(finder -> finder.find(content.stored()));
    }

    private static SeekableByteChannel open(FileCopy copy, StoredContent content) throws DiskException {
        return new RecordedBytes(copy.open(), content.length());
    }

    private List<LedgerFile> months(String machine) throws DiskException {
        Subtree subtree = requireNonNull(byMachine.get(machine)).get(0).subtree();
        if (!isOwn(machine)) {
            subtree.refuseLinks();
        }
        return new Ledger(subtree).months();
    }

    private void add(Subtree subtree, boolean isCopy) {
        byMachine.computeIfAbsent(subtree.name(), name -> new ArrayList<>()).add(new CopyFinder(subtree, isCopy));
    }

    private static List<Subtree> subtreesIfAny(Root root) {
        try {
            return root.subtrees();
        } catch (DiskException e) {
            return List.of();
        }
    }
}
