package pibmo.recall.installer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/**
 * Manages the installed program in its stable place. Each release has a folder of its own, and {@code current} is a
 * link to one. An upgrade changes only that link, so a run that is under way keeps its files, and a crash leaves the
 * old or the new.
 *
 * <p>macOS ties a privacy grant to the real path of a program, so Java's small starter also has a copy that never moves,
 * {@code java/bin/java}. It finds the rest of Java through a link into the current release.
 */
public record InstalledProgram(Path folder) {
    private static final String INVENTORY = "inventory";
    private static final int OWNER_MAY_RUN = 0700;

    public static InstalledProgram of(Host host) {
        return new InstalledProgram(host.requireHome().resolve(".local/lib/pibmo/recall"));
    }

    public Path launcher() {
        return current().resolve("bin/recall");
    }

    /** What is wrong with the installed files, in words that follow "the program". */
    public Optional<String> flaw() {
        return flawIn(current()).or(this::flawInJava);
    }

    /** Whether the current release is whole, so that its own {@code install} can mend whatever else is wrong. */
    public boolean canMendItself() {
        return flawIn(current()).isEmpty();
    }

    /** Such as {@code 0.1.0}. */
    public String version() {
        return String.valueOf(Links.resolve(current()).getFileName()).replaceAll("-[0-9a-f]{8}(\\.\\d+)?$", "");
    }

    Path current() {
        return folder.resolve("current");
    }

    Lock lock() throws DiskException {
        Disk.createFoldersDurably(folder);
        return Lock.acquire(folder.resolve("install.lock"), Duration.ofMinutes(2), () -> {});
    }

    /** Makes the distribution the current release. The caller holds the lock. */
    void update(Distribution distribution, Host host) throws DiskException {
        String identity = distribution.identity();
        Path old = Links.resolve(current());
        if (String.valueOf(old.getFileName()).startsWith(identity) && canMendItself()) {
            placeJavaStarter();
            return;
        }
        if (Links.contains(folder, distribution.folder())
                && flawIn(distribution.folder()).isPresent()) {
            throw new Failure(
                    "this copy of the program is damaged, so it cannot install itself. Run \"bash install.sh\""
                            + " from the checkout or the tarball again.");
        }
        Path release = releases().resolve(identity);
        for (int number = 2; Files.exists(release, NOFOLLOW_LINKS); number++) {
            release = releases().resolve(identity + "." + number);
        }
        try {
            distribution.copyTo(release, host);
            Disk.writeAtomically(
                    release.resolve(INVENTORY),
                    String.join("\n", inventoryOf(release)).getBytes(UTF_8));
            Folders.sync(release, host);
            Disk.syncFolder(releases());
        } catch (DiskException | Failure e) {
            Folders.delete(release);
            throw e;
        }
        if (Files.isDirectory(old)) {
            Folders.link(previous(), old);
        }
        Folders.link(current(), folder.relativize(release));
        placeJavaStarter();
    }

    /** Leaves a starter alone that is right already, since a new file may have to be granted its rights again. */
    private void placeJavaStarter() throws DiskException {
        Folders.link(java().resolve("lib"), Path.of("../current/runtime/lib"));
        if (!isStarterSound()) {
            Disk.createFoldersDurably(Disk.parentOf(starter()));
            Disk.writeAtomically(starter(), Disk.readAll(starterOfRelease()));
            Disk.setPermissions(starter(), OWNER_MAY_RUN);
        }
    }

    /** Earlier releases installed no {@code java} folder, so the lack of all of it is no flaw. */
    private Optional<String> flawInJava() {
        if (Files.notExists(java(), NOFOLLOW_LINKS)) {
            return Optional.empty();
        }
        if (!isStarterSound()) {
            return Optional.of(changed(starter()));
        }
        Path link = java().resolve("lib");
        return Links.same(link, current().resolve("runtime/lib")) ? Optional.empty() : Optional.of(changed(link));
    }

    private boolean isStarterSound() {
        try {
            return Files.isExecutable(starter())
                    && Arrays.equals(Disk.readAll(starterOfRelease()), Disk.readAll(starter()));
        } catch (DiskException unreadable) {
            return false;
        }
    }

    /** Keeps the release before this one too, since a run of it may still be waiting for its turn. */
    void removeOldReleases(Distribution running) throws DiskException {
        for (Path release : Disk.list(releases())) {
            if (Stream.of(current(), previous(), running.folder()).noneMatch(kept -> Links.same(kept, release))) {
                Folders.delete(release);
            }
        }
    }

    /** Only the names that are ours, whatever else someone has put beside them. */
    void remove() throws DiskException {
        for (Path part : List.of(java(), current(), previous(), releases(), folder.resolve("install.lock"))) {
            Folders.delete(part);
        }
    }

    private Path java() {
        return folder.resolve("java");
    }

    private Path starter() {
        return java().resolve("bin/java");
    }

    private Path starterOfRelease() {
        return current().resolve("runtime/bin/java");
    }

    private Path previous() {
        return folder.resolve("previous");
    }

    private Path releases() {
        return folder.resolve("releases");
    }

    private static Optional<String> flawIn(Path release) {
        try {
            Set<String> present = new HashSet<>(inventoryOf(release));
            return new String(Disk.readAll(release.resolve(INVENTORY)), UTF_8)
                    .lines()
                    .filter(line -> !present.contains(line))
                    .findFirst()
                    .map(line -> changed(release.resolve(line.split(" ", 3)[2])));
        } catch (DiskException e) {
            return Optional.of("is missing from " + release);
        }
    }

    private static String changed(Path file) {
        return "has lost or changed its file " + file;
    }

    private static List<String> inventoryOf(Path release) throws DiskException {
        List<String> lines = new ArrayList<>();
        for (Path file : Folders.files(release)) {
            String runs = Files.isExecutable(file) ? "x" : "-";
            lines.add(checksum(file) + " " + runs + " " + release.relativize(file));
        }
        return lines;
    }

    private static long checksum(Path file) throws DiskException {
        try (OpenFile in = OpenFile.read(Links.resolve(file))) {
            return in.checksum();
        }
    }
}
