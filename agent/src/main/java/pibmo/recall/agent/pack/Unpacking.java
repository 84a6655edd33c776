package pibmo.recall.agent.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import pibmo.recall.agent.disk.ByteSize;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.Unpacker;
import pibmo.recall.agent.stored.PackHeader;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/** Runs {@code recall unpack} once, and unpacks the patches that must not depend on a forgotten version. */
public final class Unpacking {
    private static final int MOST_FILES = 200;
    private static final long MOST_BYTES = 256L * 1024 * 1024;

    private Unpacking() {}

    /** Once no packed file is left, the root has format 1 again. */
    public static PackResult run(Host host, Root root, Duration patience, Listener listener) throws DiskException {
        try (PackRun run = new PackRun(host, root, patience, listener)) {
            Manifest manifest = run.begin();
            List<Manifest.Item> packed = manifest.items().stream()
                    .filter(item -> !run.files().packedFormsOf(item.stored()).isEmpty())
                    .toList();
            Footprint before = Footprint.of(run.files(), packed);
            requireRoom(run, before.bytes() - before.bytesOnDisk());
            listener.planned(before.bytes());
            unpack(run, packed, listener);
            if (!run.hasErrors()) {
                markPlain(run);
            }
            return run.result(manifest, true);
        }
    }

    /** Makes sure that no other version is lost if the user removes these stored files. */
    public static void detach(Host host, Root root, Predicate<Manifest.Item> removable, Listener listener)
            throws DiskException {
        if (ConfigFile.read(root).packed()) {
            try (PackRun run = new PackRun(host, root, Duration.ofDays(1), listener)) {
                detach(run, run.begin(), removable);
                if (run.hasErrors()) {
                    throw new Failure("it is forgotten, but other versions share bytes with its files. Remove none of"
                            + " those until \"recall unpack\" has succeeded.");
                }
            }
        }
    }

    /**
     * Does the same for every request that the root has, once after each new one. A request can arrive from another
     * machine, which could not unpack anything here.
     */
    public static void detachForgotten(Host host, Root root, Listener listener) throws DiskException {
        if (!ConfigFile.read(root).packed()) {
            return;
        }
        Forgotten forgotten = Forgotten.in(root);
        byte[] digest = forgotten.digest(Optional.empty()).getBytes(UTF_8);
        if (!Arrays.equals(digest, Disk.readSmall(detachedFile(root)).orElse(new byte[0]))) {
            try (PackRun run = new PackRun(host, root, Duration.ZERO, listener)) {
                detach(run, run.begin(), forgotten::releases);
                if (!run.hasErrors()) {
                    Disk.writeAtomically(detachedFile(root), digest);
                }
            }
        }
    }

    /** Also unpacks patches that are removable themselves, since the user may remove some files and keep others. */
    static void detach(PackRun run, Manifest manifest, Predicate<Manifest.Item> removable) throws DiskException {
        List<Manifest.Item> patches = new ArrayList<>();
        for (Manifest.SourceEntry file : manifest.files()) {
            List<Manifest.Item> versions =
                    file.versions().stream().map(manifest::item).toList();
            Set<String> bases = versions.stream()
                    .filter(removable)
                    .map(item -> item.stored().name())
                    .collect(Collectors.toSet());
            if (!bases.isEmpty()) {
                versions.stream()
                        .filter(item -> run.files()
                                .headerOf(item.stored())
                                .flatMap(PackHeader::base)
                                .filter(base -> bases.contains(base.name()))
                                .isPresent())
                        // One that is forgotten and damaged has nothing left to lose.
                        .filter(item -> !removable.test(item)
                                || run.files().holds(item.stored(), item.content(), new Chunks(offset -> {})))
                        .forEach(patches::add);
            }
        }
        unpack(run, patches, new Listener() {});
    }

    private static Path detachedFile(Root root) {
        return root.folder().resolve("detached");
    }

    private static void requireRoom(PackRun run, long bytes) {
        if (bytes > 0 && !run.staging().space().isFor(bytes)) {
            throw new Failure(
                    "unpacking needs " + ByteSize.format(bytes) + " more than the archive takes now, and the disk of "
                            + run.root().folder()
                            + " has only "
                            + ByteSize.format(Math.max(0, run.staging().space().spare()))
                            + " to spare. Free some space on that disk and run the command again;"
                            + " nothing was changed.");
        }
    }

    private static void unpack(PackRun run, List<Manifest.Item> items, Listener listener) throws DiskException {
        Unpacker unpacker = new Unpacker(run.files().subtree(), run.staging(), run.host());
        List<Footprint> added = new ArrayList<>();
        long done = 0;
        long committed = 0;
        for (Manifest.Item item : items) {
            if (added.size() >= MOST_FILES
                    || done - committed >= MOST_BYTES
                    || !run.staging().space().isFor(item.length())) {
                commit(run, unpacker, added);
                committed = done;
            }
            try {
                Footprint before = Footprint.of(run.files(), item);
                unpacker.add(item.stored(), item.content());
                added.add(before);
            } catch (DiskException e) {
                run.fail(item, "unpacked", e);
            }
            done += item.length();
            listener.reached(done);
        }
        commit(run, unpacker, added);
    }

    private static void commit(PackRun run, Unpacker unpacker, List<Footprint> added) throws DiskException {
        if (!added.isEmpty()) {
            try (Lock lock = run.lockOutSyncs()) {
                unpacker.commit();
            }
            added.forEach(before -> run.count(before.bytesOnDisk() - before.bytes()));
            added.clear();
            run.staging().space().recorded();
        }
    }

    /** Takes away the empty folders of {@code packed/}. A file that is left in it keeps the format as it is. */
    private static void markPlain(PackRun run) throws DiskException {
        Subtree subtree = run.files().subtree();
        try (Lock lock = run.lockOutSyncs()) {
            List<RelativePath> unrecorded = run.files().allPacked();
            if (!unrecorded.isEmpty()) {
                throw new Failure(unrecorded.get(0) + " is packed, but the ledger does not record it. Run \"recall sync"
                        + " --rescan\", which unpacks such files, and then this command again.");
            }
            for (Path entry : Disk.listDeep(subtree.packed())) {
                deleteIfEmptyFolder(entry);
            }
            deleteIfEmptyFolder(subtree.packed());
            if (Files.isDirectory(subtree.folder())) {
                Disk.syncFolder(subtree.folder());
            }
            Disk.delete(PackLog.fileIn(run.root()));
            Disk.delete(PackSchedule.fileIn(run.root()));
            Disk.delete(detachedFile(run.root()));
            ConfigFile.update(run.root(), config -> config.withPacked(false));
        }
    }

    private static void deleteIfEmptyFolder(Path path) throws DiskException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                && Disk.list(path).isEmpty()) {
            Disk.delete(path);
        }
    }
}
