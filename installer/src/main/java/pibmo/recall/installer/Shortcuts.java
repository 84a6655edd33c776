package pibmo.recall.installer;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.host.Host;

/**
 * Creates and removes the links under {@code ~/.local} through which a shell finds the commands, their completion and
 * their manual.
 */
record Shortcuts(Host host, InstalledProgram program) {
    static final String COMPLETION = "share/bash-completion/completions/recall";
    private static final String MANUAL = "share/man/man1";
    private static final List<String> FOLDERS = List.of("bin", "share/bash-completion/completions", MANUAL);

    void create(Consumer<String> warn) throws DiskException {
        removeOurs(link -> !Files.exists(link));
        for (String folder : FOLDERS) {
            for (Path target : Folders.files(program.current().resolve(folder))) {
                Path link = local().resolve(program.current().relativize(target));
                if (Files.exists(link, NOFOLLOW_LINKS) && !isOurs(link)) {
                    warn.accept(link + " is not Recall's, so it was left alone. Recall's own is " + target + ".");
                    continue;
                }
                try {
                    Folders.link(link, target);
                } catch (DiskException e) {
                    // The schedule needs none of these.
                    warn.accept(e.advice());
                }
            }
        }
    }

    void remove() throws DiskException {
        removeOurs(link -> true);
    }

    private void removeOurs(Predicate<Path> which) throws DiskException {
        for (String name : FOLDERS) {
            Path folder = local().resolve(name);
            for (Path link : Files.isDirectory(folder) ? Disk.list(folder) : List.<Path>of()) {
                if (isOurs(link) && which.test(link)) {
                    Disk.delete(link);
                    Folders.deleteEmpty(folder, local());
                }
            }
        }
    }

    /** Not a link that the user made under another name. */
    private boolean isOurs(Path link) throws DiskException {
        return Files.isSymbolicLink(link)
                && Disk.readLink(link)
                        .equals(program.current()
                                .resolve(local().relativize(link))
                                .toString());
    }

    private Path local() {
        return host.requireHome().resolve(".local");
    }
}
