package pibmo.recall.agent.verify;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.LedgerFile;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.DiskListing;
import pibmo.recall.agent.stored.FileCopy;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/**
 * Searches the places that may hold a good copy: other roots, and this machine's sources. Each candidate is hashed, so
 * none needs to be trusted.
 */
final class RepairSources {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** A source by its name and folder. */
    private record Live(String name, Path folder) {}

    private final Host host;
    private final Path verified;
    private final List<Path> named;
    private final Consumer<String> warn;
    private final Chunks chunks = new Chunks(offset -> {});
    private final Map<String, List<Live>> sources = new HashMap<>();
    private @Nullable List<Root> roots;

    RepairSources(Host host, Path verified, List<Path> named, Consumer<String> warn) {
        this.host = host;
        this.verified = verified;
        this.named = named;
        this.warn = warn;
    }

    Optional<FileCopy> goodCopy(Audit audit, String machine, Manifest.Item item) {
        // An interrupted packing leaves two forms.
        List<FileCopy> candidates =
                new ArrayList<>(audit.files().copies(item.stored()).skip(1).toList());
        for (Subtree subtree : subtreesOf(machine)) {
            StoredFiles files = StoredFiles.of(subtree);
            Stream.of(item.stored(), DiskListing.standIn(item.stored()))
                    .flatMap(files::copies)
                    .filter(copy -> Links.resolve(copy.place()).startsWith(Links.resolve(subtree.folder())))
                    .forEach(candidates::add);
        }
        // By this machine's own settings: the folder in a ledger line could be any.
        sources.getOrDefault(machine, List.of()).stream()
                .filter(source -> source.name().equals(item.file().source()))
                .map(source -> item.file().path().in(source.folder()))
                .filter(place -> Files.isRegularFile(place, LinkOption.NOFOLLOW_LINKS))
                .forEach(place -> candidates.add(FileCopy.plain(place)));
        return candidates.stream()
                .filter(copy -> copy.holds(item.content(), chunks))
                .findFirst();
    }

    /** Another copy of the ledger that tells the same story, and has lines that this one should have. */
    Optional<Manifest> betterLedger(Audit audit, String machine, Forgotten forgotten) {
        for (Subtree subtree : subtreesOf(machine)) {
            try {
                Manifest other = Manifest.take(subtree, () -> {});
                if (!other.contradicts(audit.manifest())
                        && other.hasLinesBeyond(
                                audit.manifest(),
                                audit.sequenceDue(),
                                audit.isCopy() ? linesAbout(forgotten, other) : Set.of())) {
                    return Optional.of(other);
                }
            } catch (DiskException | Failure e) {
                warn.accept("cannot use the ledger in " + subtree.folder() + ": " + e.getMessage());
            }
        }
        return Optional.empty();
    }

    /** A consolidation holds back the lines about a forgotten file that it has never sent. */
    private static Set<Long> linesAbout(Forgotten forgotten, Manifest ledger) throws DiskException {
        Set<Long> lines = new HashSet<>();
        for (LedgerFile month : forgotten.requests().isEmpty() ? List.<LedgerFile>of() : ledger.months()) {
            month.read((entry, line) -> {
                if (entry.change().state() instanceof State.Stored stored
                        && forgotten.releases(entry.file(), stored.path())) {
                    lines.add(entry.sequence());
                }
            });
        }
        return lines;
    }

    private List<Subtree> subtreesOf(String machine) {
        if (roots == null) {
            roots = findRoots();
        }
        Stream<Subtree> alone = named.stream()
                .map(Subtree::new)
                .filter(subtree ->
                        Files.isDirectory(subtree.ledger()) && subtree.name().equals(machine));
        return Stream.concat(alone, roots.stream().map(root -> root.subtree(machine)))
                .filter(subtree -> Files.isDirectory(subtree.folder()) && !Links.contains(verified, subtree.folder()))
                .toList();
    }

    /** Only once something is wrong, so that a sound root never waits for another. */
    private List<Root> findRoots() {
        Set<Path> folders = new LinkedHashSet<>(named);
        folders.add(verified);
        host.home()
                .ifPresent(home -> folders.add(RootChoice.resolve(host, Optional.empty(), RootChoice.Purpose.READ)
                        .root()
                        .folder()));
        List<Root> found = new ArrayList<>(
                folders.stream().map(Root::new).filter(this::answers).toList());
        for (Root root : List.copyOf(found)) {
            learnSources(root);
            Destinations.last(root)
                    .map(Destinations.Known::folder)
                    .filter(folders::add)
                    .map(Root::new)
                    .filter(this::answers)
                    .ifPresent(found::add);
        }
        return found;
    }

    private void learnSources(Root root) {
        try {
            Config config = ConfigFile.read(root);
            sources.putIfAbsent(
                    config.machine(),
                    config.sources().stream()
                            .map(source -> new Live(source.name(), source.location(host)))
                            .toList());
        } catch (Failure noLocalRoot) {
            // A copy has no sources.
        }
    }

    private boolean answers(Root root) {
        Optional<Boolean> answer = Deadline.within(PATIENCE, () -> {
            try {
                root.subtrees();
                return true;
            } catch (DiskException e) {
                return false;
            }
        });
        if (answer.isEmpty()) {
            warn.accept(root.folder() + " does not answer, so no good copy is looked for there.");
        }
        return answer.orElse(false);
    }
}
