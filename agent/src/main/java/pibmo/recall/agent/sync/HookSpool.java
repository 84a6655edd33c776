package pibmo.recall.agent.sync;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.SourceDiscovery;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.source.Walk;
import pibmo.recall.agent.store.DiskSpaceGuard;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Manages {@code held/}, where a hook puts a transcript that its client may be about to drop. That takes no lock, and
 * the next run of any kind moves it into the archive. Each is a file of bytes, and a note that is written once those
 * are durable.
 */
public final class HookSpool {
    /** Copying more would keep the client waiting. The clients replace large files by renaming, which a link outlasts. */
    private static final long LARGEST_COPY = 16L * 1024 * 1024;

    private static final String NOTE = ".json";
    private static final String DATABASE = ".database";
    private static final int ATTEMPTS = 3;
    private static final int PRIVATE = 0b110_000_000;

    /** The file's stamp has the mtime and the mode that it had in its source. */
    record Held(SourceFile file, Path bytes) {}

    private final Root root;
    private final Path folder;

    public HookSpool(Root root) {
        this.root = root;
        this.folder = root.folder().resolve("held");
    }

    /**
     * Tells whether the path is a transcript that the rules keep. Once this returns, its present bytes are safe. A database to
     * extract from is only noted for the next run.
     */
    public boolean take(KnownSources known, Path transcript) throws DiskException {
        Host host = known.host();
        Config config = ConfigFile.read(root);
        Owner.admit(host, root, config);
        config = ConfigFile.update(root, new SourceDiscovery(known, root, warning -> {})::addTo);
        Optional<SourceFile> file = Walk.find(
                        host, root.folder(), config.enabledSources(known), config.rules(), transcript)
                .filter(found -> found.isTextTranscript() || found.isExtracted());
        if (file.filter(SourceFile::isExtracted).isPresent()) {
            askFor(FileId.of(file.get()));
            return true;
        }
        for (int attempt = 0; file.isPresent() && !take(file.get().refreshed()); attempt++) {
            if (attempt == ATTEMPTS) {
                throw new Failure(transcript + " kept changing while it was read, so it waits for the next sync.");
            }
        }
        return file.isPresent();
    }

    /** Holds an entry for the {@link Journal}. Once this returns, the entry survives any crash. */
    public void takeEntry(Host host, RelativePath path, byte[] content) throws DiskException {
        Owner.admit(host, root, ConfigFile.read(root));
        Disk.createFoldersDurably(folder);
        Path bytes = folder.resolve(RunningHash.digits(content, 16) + "-" + Long.toHexString(System.nanoTime()));
        Disk.writeAtomically(bytes, content);
        describe(bytes, Journal.SOURCE, path, host.clock().instant(), PRIVATE);
    }

    /** Only one run needs to wait for the archive's lock, since it will find all that is held by then. */
    public Optional<Lock> placeInQueue() throws DiskException {
        try {
            return Optional.of(Lock.acquire(root.folder().resolve("held.lock"), Duration.ZERO, () -> {}));
        } catch (Failure taken) {
            return Optional.empty();
        }
    }

    boolean isEmpty() throws DiskException {
        return Disk.listIfFolder(folder).isEmpty();
    }

    /** The paths in their sources of the transcripts that are held now. */
    public Set<String> waiting() throws DiskException {
        Set<String> paths = new HashSet<>();
        for (Path entry : Disk.listIfFolder(folder)) {
            try {
                if (entry.toString().endsWith(NOTE) || entry.toString().endsWith(DATABASE)) {
                    paths.add(Json.parse(Disk.readAll(entry)).text("path"));
                }
            } catch (JsonException | DiskException e) {
                // A run has just taken it, or will report it.
            }
        }
        return paths;
    }

    /** The databases that hooks have asked for, each only once. Every full run looks at them anyway. */
    List<FileId> takeDatabases() {
        List<FileId> databases = new ArrayList<>();
        try {
            for (Path entry : Disk.listIfFolder(folder)) {
                if (entry.toString().endsWith(DATABASE)) {
                    byte[] note = Disk.readAll(entry);
                    Disk.delete(entry);
                    JsonObject json = Json.parse(note);
                    databases.add(new FileId(json.text("source"), new RelativePath(json.text("path"))));
                }
            }
        } catch (DiskException | JsonException | IllegalArgumentException e) {
            // The next full run finds what this one misses.
        }
        return databases;
    }

    private void askFor(FileId database) throws DiskException {
        byte[] note =
                Json.line(new JsonObject().put("source", database.source()).put("path", database.path()));
        Disk.createFoldersDurably(folder);
        Disk.writeAtomically(folder.resolve(RunningHash.digits(note, 16) + DATABASE), note);
    }

    /** The oldest state of each file first. */
    List<Held> list(List<Source> sources, Consumer<String> warn) {
        List<Held> all = new ArrayList<>();
        try {
            for (Path entry : Disk.listIfFolder(folder)) {
                if (entry.toString().endsWith(NOTE)) {
                    read(entry, sources, warn).ifPresent(all::add);
                } else if (Files.notExists(noteOf(entry)) && isAbandoned(entry)) {
                    Disk.delete(entry);
                }
            }
        } catch (DiskException e) {
            warn.accept(e.advice());
        }
        all.sort(Comparator.comparing(held -> held.file().stat().modified()));
        return all;
    }

    void release(Held held) throws DiskException {
        Disk.delete(noteOf(held.bytes()));
        Disk.syncFolder(folder);
        Disk.delete(held.bytes());
    }

    private boolean take(SourceFile file) throws DiskException {
        FileStat stat = file.stat();
        String state = RunningHash.digits(
                NameBytes.encode(FileId.of(file) + " " + stat.inode() + " " + stat.size() + " " + stat.modified()), 16);
        Disk.createFoldersDurably(folder);
        if (Disk.list(folder).stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .anyMatch(name -> name.startsWith(state) && name.endsWith(NOTE))) {
            return true;
        }
        Path bytes = folder.resolve(state + "-" + Long.toHexString(System.nanoTime()));
        try {
            if (!(stat.size() > LARGEST_COPY && link(file, bytes)) && !copy(file, bytes)) {
                Disk.delete(bytes);
                return false;
            }
            Disk.syncFolder(folder);
            describe(bytes, file.source().name(), file.path(), stat.modified(), stat.mode());
            return true;
        } catch (DiskException e) {
            Disk.delete(noteOf(bytes));
            Disk.delete(bytes);
            throw e;
        }
    }

    private static void describe(Path bytes, String source, RelativePath path, Instant modified, int mode)
            throws DiskException {
        Disk.writeAtomically(
                noteOf(bytes),
                Json.line(new JsonObject()
                        .put("source", source)
                        .put("path", path)
                        .put("mtime", modified)
                        .put("mode", mode)));
    }

    private static boolean link(SourceFile file, Path bytes) {
        try {
            Files.createLink(bytes, file.location());
            return true;
        } catch (IOException | UnsupportedOperationException anotherFileSystem) {
            return false;
        }
    }

    /** Reads the file twice, so that the copy is a state that it really had. */
    private boolean copy(SourceFile file, Path bytes) throws DiskException {
        new DiskSpaceGuard(root.folder()).take(file.size());
        Chunks chunks = new Chunks(offset -> {});
        try (OpenFile in = OpenFile.read(file.location());
                OpenFile out = OpenFile.create(bytes)) {
            chunks.copyTail(in, 0, out);
            out.sync();
            return chunks.agree(in, out, out.size());
        }
    }

    private static Optional<Held> read(Path note, List<Source> sources, Consumer<String> warn) {
        Path bytes = note.resolveSibling(String.valueOf(note.getFileName()).replace(NOTE, ""));
        try {
            JsonObject json = Json.parse(Disk.readAll(note));
            String name = json.text("source");
            Source source = sources.stream()
                    .filter(one -> one.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> json.invalid("source", "is unknown"));
            FileStat now = FileStat.of(bytes);
            FileStat stat =
                    new FileStat(now.size(), json.time("mtime"), now.changed(), now.inode(), (int) json.number("mode"));
            return Optional.of(new Held(
                    new SourceFile(
                            source,
                            new RelativePath(json.text("path")),
                            new Rule(RuleClass.TRANSCRIPT, "held by a hook"),
                            stat,
                            List.of()),
                    bytes));
        } catch (JsonException | DiskException | IllegalArgumentException e) {
            warn.accept("a hook left " + note + ", which cannot be used: " + e.getMessage() + ". Save " + bytes
                    + " if you want it, and delete the two.");
            return Optional.empty();
        }
    }

    /** What a killed hook left. */
    private static boolean isAbandoned(Path entry) throws DiskException {
        return FileStat.ifPresent(entry)
                .filter(stat -> stat.changed().isBefore(Instant.now().minus(Duration.ofHours(1))))
                .isPresent();
    }

    private static Path noteOf(Path bytes) {
        return bytes.resolveSibling(bytes.getFileName() + NOTE);
    }
}
