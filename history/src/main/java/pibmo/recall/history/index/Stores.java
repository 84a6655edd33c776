package pibmo.recall.history.index;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.DiskListing;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Links;

/** The subtrees whose files can be read now: those of the root, and other machines' at its last destination. */
public final class Stores {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final Map<String, Subtree> byMachine = new TreeMap<>();
    private final Map<String, Path> resolved = new HashMap<>();
    private final String own;

    public Stores(Root root, Consumer<String> warn) throws DiskException {
        own = root.isInitialised() ? ConfigFile.read(root).machine() : "";
        Destinations.last(root).map(Destinations.Known::folder).ifPresent(folder -> {
            List<Subtree> there = Deadline.within(PATIENCE, () -> subtreesIfAny(new Root(folder)))
                    .orElse(List.of());
            if (there.isEmpty()) {
                warn.accept(
                        folder
                                + " is out of reach, so other machines' conversations are left out, or shown without their text.");
            }
            there.forEach(subtree -> byMachine.put(subtree.name(), subtree));
        });
        root.subtrees().forEach(subtree -> byMachine.put(subtree.name(), subtree));
    }

    public Collection<Subtree> subtrees() {
        return byMachine.values();
    }

    public boolean isOwn(Subtree subtree) {
        return isOwn(subtree.name());
    }

    boolean isOwn(String machine) {
        return machine.equals(own);
    }

    boolean has(String machine) {
        return byMachine.containsKey(machine);
    }

    String pathOf(String machine, RelativePath stored) {
        Subtree subtree = byMachine.get(machine);
        return subtree == null ? "machines/" + machine + "/" + stored : NameBytes.textOf(subtree.locate(stored));
    }

    /** The recorded part of a stored file, or as much of it as is there. In a copy, no link leads out of the subtree. */
    public InputStream open(String machine, RelativePath stored, long length) throws IOException {
        Subtree subtree = byMachine.get(machine);
        if (subtree == null) {
            throw new NoSuchFileException("the files of " + machine);
        }
        Path place = subtree.locate(stored);
        if (!isOwn(subtree)) {
            place = Files.exists(subtree.locate(DiskListing.standIn(stored)))
                    ? subtree.locate(DiskListing.standIn(stored))
                    : place;
            if (!Links.resolve(place)
                    .startsWith(resolved.computeIfAbsent(machine, name -> Links.resolve(subtree.folder())))) {
                throw new NoSuchFileException(place.toString());
            }
        }
        if (!Files.isRegularFile(place, NOFOLLOW_LINKS)) {
            throw new NoSuchFileException(place.toString());
        }
        return new RecordedPart(OpenFile.read(place), length);
    }

    private static List<Subtree> subtreesIfAny(Root root) {
        try {
            return root.subtrees();
        } catch (DiskException e) {
            return List.of();
        }
    }

    /** Fails where the file ends too soon, as one does that is still arriving. */
    private static final class RecordedPart extends InputStream {
        private final OpenFile file;
        private final long length;
        private long position;

        RecordedPart(OpenFile file, long length) {
            this.file = file;
            this.length = length;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int start, int most) throws IOException {
            if (position >= length) {
                return most == 0 ? 0 : -1;
            }
            // In small steps, since Java makes a native buffer of each read's size.
            ByteBuffer buffer =
                    ByteBuffer.wrap(bytes, start, (int) Math.min(Math.min(most, 256 * 1024), length - position));
            if (!file.fill(buffer, position) && buffer.position() == start) {
                throw new IOException(file.path() + " is shorter than its ledger records");
            }
            position += buffer.position() - start;
            return buffer.position() - start;
        }

        @Override
        public long skip(long bytes) {
            long skipped = Math.min(bytes, length - position);
            position += skipped;
            return skipped;
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
