package pibmo.recall.agent.forgotten;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.agent.stored.StoredFiles;

/**
 * Holds every request to forget that has not been undone. It reads the journal's files themselves, since every sync and
 * search asks. A root also has copies of other machines' requests, so that it knows them while the destination is away.
 */
public final class Forgotten {
    public static final Forgotten NOTHING = new Forgotten(List.of());

    private final List<Forgetting> requests;
    private final Set<FileId> wholeFiles = new HashSet<>();
    private final Map<FileId, List<Forgetting.File>> holders = new HashMap<>();
    private final List<String> prefixes = new ArrayList<>();

    private Forgotten(List<Forgetting> requests) {
        this.requests = requests;
        for (Forgetting request : requests) {
            prefixes.addAll(request.prefixes());
            for (Forgetting.File file : request.files()) {
                if (file.whole()) {
                    wholeFiles.add(file.file());
                } else {
                    holders.computeIfAbsent(file.file(), unknown -> new ArrayList<>())
                            .add(file);
                }
            }
        }
    }

    /** What one root knows, without a look at any other. */
    public static Forgotten in(Root root) throws DiskException {
        return in(List.of(root), List.of());
    }

    public static Forgotten in(List<Root> roots, List<Subtree> others) throws DiskException {
        List<Path> folders = new ArrayList<>();
        for (Root root : roots) {
            folders.add(copiesIn(root));
            root.subtrees().forEach(subtree -> folders.add(folderOf(subtree)));
        }
        others.forEach(subtree -> folders.add(folderOf(subtree)));
        Map<String, Forgetting> byId = new TreeMap<>();
        Set<String> undone = new HashSet<>();
        for (Path file : entriesIn(folders)) {
            try {
                JsonObject entry = Json.parse(Disk.readAll(file));
                if (entry.has("undoes")) {
                    undone.add(entry.text("undoes"));
                } else {
                    byId.put(entry.text("id"), Forgetting.of(entry));
                }
            } catch (JsonException | DiskException | IllegalArgumentException e) {
                // It is still arriving, or damaged, which "recall verify" reports. Another copy may be whole.
            }
        }
        byId.keySet().removeAll(undone);
        return new Forgotten(byId.values().stream()
                .sorted(Comparator.comparing(Forgetting::time))
                .toList());
    }

    /** Copies other machines' requests into a root that lacks them. */
    public static void copyInto(Root root, List<Subtree> others) throws DiskException {
        for (Path file : entriesIn(others.stream().map(Forgotten::folderOf).toList())) {
            Path copy = copiesIn(root).resolve(String.valueOf(file.getFileName()));
            if (Files.notExists(copy) && isWhole(file)) {
                Disk.createFoldersDurably(copiesIn(root));
                Disk.writeAtomically(copy, Disk.readAll(file));
            }
        }
    }

    /** The earliest first. */
    public List<Forgetting> requests() {
        return requests;
    }

    public boolean hasSecrets() {
        return requests.stream().anyMatch(request -> !request.texts().secrets().isEmpty());
    }

    public boolean hasSecretIn(String text) {
        return requests.stream()
                .flatMap(request -> request.texts().secrets().stream())
                .anyMatch(secret -> secret.in(text).isPresent());
    }

    /** Whether all of a source's file is forgotten. */
    public boolean covers(FileId file) {
        return wholeFiles.contains(file)
                || (!prefixes.isEmpty() && prefixes.stream().anyMatch(file.toString()::startsWith));
    }

    /** Whether a stored file has forgotten text, so that its absence is no damage and nothing puts it back. */
    public boolean releases(FileId file, RelativePath stored) {
        return !requests.isEmpty()
                && (covers(file)
                        || holders.getOrDefault(file, List.of()).stream()
                                .anyMatch(holder -> holder.stored().equals(stored)));
    }

    public boolean releases(Manifest.Item item) {
        return releases(item.file(), item.stored());
    }

    /** A file that also has other text goes on being kept, unless the user has removed it from the archive. */
    public boolean stopsSyncing(FileId file, Subtree own) {
        return !requests.isEmpty()
                && (covers(file)
                        || holders.getOrDefault(file, List.of()).stream().anyMatch(holder -> wasRemoved(holder, own)));
    }

    /** Changes whenever an index must be built anew. Empty if nothing is forgotten. */
    public String digest(Optional<Subtree> own) {
        long removed = holders.values().stream()
                .flatMap(List::stream)
                .filter(holder -> own.isPresent() && wasRemoved(holder, own.get()))
                .count();
        return requests.isEmpty()
                ? ""
                : RunningHash.digits(
                        (requests.stream().map(Forgetting::id).toList() + " " + removed).getBytes(UTF_8), 32);
    }

    private static boolean wasRemoved(Forgetting.File holder, Subtree own) {
        return holder.machine().equals(own.name()) && StoredFiles.of(own).isMissing(holder.stored());
    }

    private static boolean isWhole(Path entry) {
        try {
            return !Json.parse(Disk.readAll(entry)).names().isEmpty();
        } catch (JsonException | DiskException e) {
            return false;
        }
    }

    private static List<Path> entriesIn(List<Path> folders) throws DiskException {
        List<Path> entries = new ArrayList<>();
        for (Path folder : folders) {
            Disk.listIfFolder(folder).stream()
                    .filter(file ->
                            file.toString().endsWith(".jsonl") && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                    .forEach(entries::add);
        }
        return entries;
    }

    private static Path folderOf(Subtree subtree) {
        return subtree.journal().resolve(Journal.FORGOTTEN);
    }

    private static Path copiesIn(Root root) {
        return root.folder().resolve(Journal.FORGOTTEN);
    }
}
