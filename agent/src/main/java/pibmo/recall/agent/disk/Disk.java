package pibmo.recall.agent.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Makes all of Recall's changes to folders. What it creates is private to the user (0700, 0600), and only
 * {@link #replace} and {@link #writeAtomically} ever put one file in another's place.
 */
public final class Disk {
    private static final Set<PosixFilePermission> PRIVATE_FOLDER = PosixFilePermissions.fromString("rwx------");

    private static final int LARGEST_SMALL_FILE = 1024 * 1024;

    @FunctionalInterface
    interface IoCall<T> {
        T run() throws IOException;
    }

    @FunctionalInterface
    interface IoAction {
        void run() throws IOException;
    }

    private Disk() {}

    /** Creates the folder and its missing parents. They are durable once their parents are synced. */
    public static void createFolders(Path folder) throws DiskException {
        if (Files.isDirectory(folder)) {
            return;
        }
        createFolders(parentOf(folder));
        createFolder(folder);
    }

    /**
     * Creates only what lies below {@code top}, and follows no link there. So a disk that is unmounted meanwhile gets
     * nothing written in its place, and nothing is written elsewhere.
     */
    public static void createFoldersInside(Path top, Path folder) throws DiskException {
        if (!folder.equals(top)) {
            createFoldersInside(top, parentOf(folder));
            if (Files.isSymbolicLink(folder)) {
                throw new DiskException(
                        "write below", folder, new IOException("it is a link, where a folder should be"));
            }
            if (!Files.isDirectory(folder)) {
                createFolder(folder);
            }
        }
    }

    public static void createFoldersDurably(Path folder) throws DiskException {
        if (!Files.isDirectory(folder)) {
            createFoldersDurably(parentOf(folder));
            createFolders(folder);
            syncFolder(parentOf(folder));
        }
    }

    /** Makes a folder's whole path durable, whoever created it: a run that was killed may not have. */
    public static void syncAncestors(Path folder) throws DiskException {
        for (Path above = folder.getParent();
                above != null && Files.isWritable(above) && Files.isReadable(above);
                above = above.getParent()) {
            syncFolder(above);
        }
    }

    public static void makePrivate(Path folder) throws DiskException {
        run("restrict access to", folder, () -> Files.setPosixFilePermissions(folder, PRIVATE_FOLDER));
    }

    /** Fails if the new name is taken. The caller holds the lock, so nobody takes it after the check. */
    public static void rename(Path from, Path to) throws DiskException {
        run("create", to, () -> {
            if (Files.exists(to, NOFOLLOW_LINKS)) {
                throw new FileAlreadyExistsException(to.toString());
            }
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        });
    }

    /** Nothing where there is no folder. */
    public static List<Path> listIfFolder(Path folder) throws DiskException {
        return Files.isDirectory(folder) ? list(folder) : List.of();
    }

    /** All that lies below a folder, with each folder after its content. No link below it is followed. */
    public static List<Path> listDeep(Path folder) throws DiskException {
        List<Path> all = new ArrayList<>();
        for (Path entry : listIfFolder(folder)) {
            if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                all.addAll(listDeep(entry));
            }
            all.add(entry);
        }
        return all;
    }

    /** Like {@link #rename}, in a folder that other programs write to: a link cannot take a name that is taken. */
    public static void renameBesideOthers(Path from, Path to) throws DiskException {
        try {
            Files.createLink(to, from);
        } catch (IOException | UnsupportedOperationException takenOrNoLinks) {
            rename(from, to);
        }
        delete(from);
    }

    /** Takes a mode, of which only the nine bits for reading, writing and running count. */
    public static void setPermissions(Path file, int mode) throws DiskException {
        run("set the mode of", file, () -> Files.setAttribute(file, "unix:mode", mode & 0777));
    }

    public static void replace(Path from, Path to) throws DiskException {
        run("replace", to, () -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
    }

    /** After any crash the file holds either its old or its new content. The caller holds that file's lock. */
    public static void writeAtomically(Path file, byte[] content) throws DiskException {
        Path draft = draftOf(file);
        delete(draft);
        try (OpenFile out = OpenFile.create(draft)) {
            out.write(ByteBuffer.wrap(content), 0);
            out.sync();
        } catch (DiskException e) {
            delete(draft);
            throw e;
        }
        replace(draft, file);
        syncFolder(parentOf(file));
    }

    /** Adds whole lines to a file, after closing a torn last one, and returns once they are durable. */
    public static void appendLines(Path path, byte[] lines) throws DiskException {
        try (OpenFile file = OpenFile.openOrCreate(path)) {
            long end = file.size();
            ByteBuffer last = ByteBuffer.allocate(1);
            if (end > 0 && file.fill(last, end - 1) && last.get(0) != '\n') {
                file.write(ByteBuffer.wrap(new byte[] {'\n'}), end++);
            }
            file.write(ByteBuffer.wrap(lines), end);
            file.sync();
        }
        syncFolder(parentOf(path));
    }

    public static Path draftOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".tmp");
    }

    public static void syncFile(Path file) throws DiskException {
        try (OpenFile open = OpenFile.read(file)) {
            open.sync();
        }
    }

    public static void syncFolder(Path folder) throws DiskException {
        syncFolder(folder, () -> {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        });
    }

    static void syncFolder(Path folder, IoAction sync) throws DiskException {
        try {
            run("sync the folder", folder, sync);
        } catch (DiskException e) {
            // Some network and FUSE file systems have no such call.
            if (!e.isUnsupportedCall()) {
                throw e;
            }
        }
    }

    /** Syncs the folders that lead from {@code top} to each file, since any of them may be new. */
    public static void syncFoldersAbove(Collection<Path> files, Path top) throws DiskException {
        for (Path folder : foldersAbove(files, top)) {
            syncFolder(folder);
        }
    }

    /** The folders that lead from {@code top} to each file, each of them once. */
    public static Set<Path> foldersAbove(Collection<Path> files, Path top) {
        Set<Path> folders = new LinkedHashSet<>();
        for (Path file : files) {
            Path folder = file.getParent();
            while (folder != null && folder.startsWith(top) && folders.add(folder)) {
                folder = folder.getParent();
            }
        }
        return folders;
    }

    /** Only for Recall's own scratch files and folders, and for a form of a stored file that another has replaced. */
    public static void delete(Path path) throws DiskException {
        run("remove", path, () -> Files.deleteIfExists(path));
    }

    /** For a small file that others may have meddled with: nothing if it is absent, too large, or no plain file. */
    public static Optional<byte[]> readSmall(Path file) throws DiskException {
        boolean fits = FileStat.ifPresent(file)
                .filter(stat -> stat.isRegular() && stat.size() <= LARGEST_SMALL_FILE)
                .isPresent();
        return fits ? Optional.of(readAll(file)) : Optional.empty();
    }

    public static void setModified(Path file, Instant time) throws DiskException {
        run("set the time of", file, () -> Files.setLastModifiedTime(file, FileTime.from(time)));
    }

    public static byte[] readAll(Path file) throws DiskException {
        return call("read", file, () -> Files.readAllBytes(file));
    }

    public static String readLink(Path link) throws DiskException {
        return call("read the link", link, () -> NameBytes.textOf(Files.readSymbolicLink(link)));
    }

    /** The entries of a folder, in the order of their names. */
    public static List<Path> list(Path folder) throws DiskException {
        return call("list", folder, () -> {
            List<Path> entries = new ArrayList<>();
            try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
                stream.forEach(entries::add);
            } catch (DirectoryIteratorException e) {
                throw requireNonNull(e.getCause());
            }
            Collections.sort(entries);
            return entries;
        });
    }

    public static Path parentOf(Path path) {
        return requireNonNull(path.getParent());
    }

    private static void createFolder(Path folder) throws DiskException {
        run("create the folder", folder, () -> {
            try {
                Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(PRIVATE_FOLDER));
            } catch (FileAlreadyExistsException e) {
                if (!Files.isDirectory(folder)) {
                    throw e;
                }
            }
        });
    }

    static <T> T call(String words, Path path, IoCall<T> step) throws DiskException {
        try {
            return step.run();
        } catch (IOException e) {
            throw new DiskException(words, path, e);
        }
    }

    static void run(String words, Path path, IoAction step) throws DiskException {
        try {
            step.run();
        } catch (IOException e) {
            throw new DiskException(words, path, e);
        }
    }
}
