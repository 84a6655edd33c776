package pibmo.recall.installer;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.SyncGroup;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/** Lists, copies, syncs and deletes whole folders of program files. None of this is ever pointed at an archive. */
public final class Folders {
    private Folders() {}

    /** The files below a folder, in order, with links followed. */
    static List<Path> files(Path top) throws DiskException {
        List<Path> files = new ArrayList<>();
        if (Files.isDirectory(top)) {
            for (Path entry : Disk.list(top)) {
                files.addAll(files(entry));
            }
        } else if (Files.isRegularFile(top)) {
            files.add(top);
        }
        return files;
    }

    /** Copies what links lead to, so that the copy depends on nothing outside it. */
    static void copy(Path from, Path to) throws DiskException {
        for (Path file : files(from)) {
            Path target = to.resolve(from.relativize(file));
            Disk.createFolders(Disk.parentOf(target));
            try {
                Files.copy(file, target);
            } catch (IOException e) {
                throw new DiskException("copy " + file + " to", target, e);
            }
        }
    }

    static void sync(Path top, Host host) throws DiskException {
        SyncGroup group = new SyncGroup(host);
        List<Path> files = files(top);
        for (Path file : files) {
            group.addFile(Links.resolve(file));
        }
        for (Path folder : Disk.foldersAbove(files, top)) {
            group.addFolder(folder);
        }
        group.flush();
    }

    /** Removes links, never what they lead to. */
    static void delete(Path top) throws DiskException {
        if (Files.isDirectory(top, NOFOLLOW_LINKS)) {
            for (Path entry : Disk.list(top)) {
                delete(entry);
            }
        }
        Disk.delete(top);
    }

    /** Removes a folder if it is empty, then its parent likewise, up to but not including {@code top}. */
    public static void deleteEmpty(Path folder, Path top) throws DiskException {
        if (folder.startsWith(top)
                && !folder.equals(top)
                && Files.isDirectory(folder, NOFOLLOW_LINKS)
                && Disk.list(folder).isEmpty()) {
            Disk.delete(folder);
            deleteEmpty(Disk.parentOf(folder), top);
        }
    }

    /** Makes or changes a link in one step, so that nothing ever finds it missing. */
    static void link(Path link, Path target) throws DiskException {
        Path draft = link.resolveSibling("." + link.getFileName() + ".pibmo-new");
        Disk.createFoldersDurably(Disk.parentOf(link));
        Disk.delete(draft);
        try {
            Files.createSymbolicLink(draft, target);
        } catch (IOException e) {
            throw new DiskException("create the link", link, e);
        }
        Disk.replace(draft, link);
        Disk.syncFolder(Disk.parentOf(link));
    }
}
