package pibmo.recall.agent.faults;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import pibmo.recall.testing.Trees;

/**
 * Tracks what POSIX promises of a folder after a power cut: a file's bytes as of its last sync, and a folder's names as
 * of its last sync. That is less than ext4 gives, where a later sync hides a missing one. The plain {@code fsync} of
 * macOS promises nothing until a full sync follows.
 */
final class PowerModel {
    /** What becomes of all that was not synced. */
    enum Cut {
        /** The process dies, and the system keeps everything. */
        KILL,
        DROP,
        /** Names and lengths survive, but the bytes read as zeros. */
        ZERO,
        /** Each file and folder meets one of those fates, by the seed. */
        MIXED
    }

    /** The files by their paths, and the folders with no content. */
    record Image(SortedMap<String, Optional<ByteBuffer>> entries) {
        void writeTo(Path folder) throws IOException {
            Trees.delete(folder);
            Files.createDirectories(folder);
            for (Map.Entry<String, Optional<ByteBuffer>> entry : entries.entrySet()) {
                if (entry.getValue().isPresent()) {
                    Files.write(
                            folder.resolve(entry.getKey()),
                            entry.getValue().get().array());
                } else {
                    Files.createDirectory(folder.resolve(entry.getKey()));
                }
            }
        }
    }

    private static final class Node {
        boolean isFolder;
        byte[] bytes = new byte[0];
        byte[] syncedBytes = bytes;
        Map<String, Node> names = new TreeMap<>();
        Map<String, Node> syncedNames = Map.of();
    }

    private final Path top;
    private final Node root;
    private final List<Runnable> inDriveCache = new ArrayList<>();

    /** All that is in the folder now counts as durable. */
    PowerModel(Path top) throws IOException {
        this.top = top;
        this.root = load(top);
    }

    /** Takes a step that has been made. */
    void follow(WatchedFileSystem.DiskCall step) throws IOException {
        Path path = step.paths().get(0);
        if (!path.startsWith(top) || isDatabase(path)) {
            return;
        }
        switch (step.call()) {
            case "create", "mkdir" ->
                folderOf(path).names.computeIfAbsent(nameOf(path), name -> new Node()).isFolder =
                        step.call().equals("mkdir");
            case "write", "cut" -> nodeAt(path).bytes = Files.readAllBytes(path);
            case "delete" -> folderOf(path).names.remove(nameOf(path));
            case "rename" ->
                folderOf(step.paths().get(1))
                        .names
                        .put(nameOf(step.paths().get(1)), folderOf(path).names.remove(nameOf(path)));
            case "fsync" -> inDriveCache.add(sync(path));
            default -> {
                inDriveCache.add(sync(path));
                inDriveCache.forEach(Runnable::run);
                inDriveCache.clear();
            }
        }
    }

    Image after(Cut cut, Random random) throws IOException {
        Image image = new Image(new TreeMap<>());
        add(root, "", cut, random, image);
        // SQLite syncs its own commits, past the watcher. Its files are taken as they are.
        for (Path file : Trees.files(top)) {
            if (isDatabase(file)
                    && image.entries()
                            .containsKey(top.relativize(file.getParent()).toString())) {
                image.entries()
                        .put(top.relativize(file).toString(), Optional.of(ByteBuffer.wrap(Files.readAllBytes(file))));
            }
        }
        return image;
    }

    /** Returns what makes the file or folder durable as it is now. */
    private Runnable sync(Path path) throws IOException {
        Node node = nodeAt(path);
        Map<String, Node> names = new TreeMap<>(node.names);
        byte[] bytes = node.isFolder ? node.bytes : Files.readAllBytes(path);
        node.bytes = bytes;
        return () -> {
            node.syncedNames = names;
            node.syncedBytes = bytes;
        };
    }

    private static void add(Node folder, String prefix, Cut cut, Random random, Image image) {
        for (Map.Entry<String, Node> entry :
                (fate(cut, random) == Cut.DROP ? folder.syncedNames : folder.names).entrySet()) {
            Node node = entry.getValue();
            image.entries()
                    .put(
                            prefix + entry.getKey(),
                            node.isFolder
                                    ? Optional.empty()
                                    : Optional.of(ByteBuffer.wrap(bytes(node, fate(cut, random)))));
            if (node.isFolder) {
                add(node, prefix + entry.getKey() + "/", cut, random, image);
            }
        }
    }

    private static Cut fate(Cut cut, Random random) {
        return cut == Cut.MIXED ? Cut.values()[random.nextInt(3)] : cut;
    }

    private static byte[] bytes(Node file, Cut fate) {
        return switch (fate) {
            case DROP -> file.syncedBytes;
            case ZERO -> Arrays.copyOf(file.syncedBytes, file.bytes.length);
            default -> file.bytes;
        };
    }

    private static Node load(Path path) throws IOException {
        Node node = new Node();
        node.isFolder = Files.isDirectory(path);
        if (node.isFolder) {
            try (Stream<Path> entries = Files.list(path)) {
                for (Path entry : entries.filter(entry -> !isDatabase(entry)).toList()) {
                    node.names.put(nameOf(entry), load(entry));
                }
            }
            node.syncedNames = new TreeMap<>(node.names);
        } else {
            node.bytes = Files.readAllBytes(path);
            node.syncedBytes = node.bytes;
        }
        return node;
    }

    private Node nodeAt(Path path) {
        return path.equals(top) ? root : folderOf(path).names.get(nameOf(path));
    }

    private Node folderOf(Path path) {
        return nodeAt(path.getParent());
    }

    private static String nameOf(Path path) {
        return path.getFileName().toString();
    }

    private static boolean isDatabase(Path path) {
        return List.of("pibmo.db", "pibmo.db-journal").contains(nameOf(path));
    }
}
