package pibmo.recall.history.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.agent.source.LiveDatabase;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;

/** Finds the conversations' files that one folder of a client has now. It lists the folder once, and only if it must. */
public final class LiveFiles {
    private static final int DEEPEST = 7;
    /** Such a name is taken for a file's without a look, which spares a system call for each. */
    private static final List<String> FILE_ENDINGS = List.of(".jsonl", ".json", ".zst", ".txt");

    private final Client client;
    private final Path folder;
    private final Map<RelativePath, Set<RelativePath>> extracts = new HashMap<>();
    private @Nullable Map<String, List<RelativePath>> byStem;

    public LiveFiles(Client client, Path folder) {
        this.client = client;
        this.folder = folder;
    }

    /** Where the client has a file now: at its own path, or else moved or compressed. It has an extract while its database has that conversation. */
    public List<RelativePath> find(FileRole role) throws DiskException {
        Optional<RelativePath> database = Extraction.databaseOf(role.path());
        if (database.isPresent() && client.extraction().isPresent()) {
            Set<RelativePath> there = extracts.computeIfAbsent(
                    database.get(),
                    path -> LiveDatabase.extractsIn(
                            folder, path, client.extraction().orElseThrow()));
            return there.contains(role.path()) ? List.of(role.path()) : List.of();
        }
        return Files.exists(role.path().in(folder), NOFOLLOW_LINKS) ? List.of(role.path()) : namesakesOf(role);
    }

    /** The files of the same identity that were there at the first look. */
    public List<RelativePath> namesakesOf(FileRole role) throws DiskException {
        return role.identity().isEmpty()
                ? List.of()
                : byStem().getOrDefault(role.stem(), List.of()).stream()
                        .filter(path -> client.classify(path).identity().equals(role.identity()))
                        .toList();
    }

    /** The files whose names have this text in them. */
    public List<FileRole> withInName(String text) throws DiskException {
        return byStem().entrySet().stream()
                .filter(named -> named.getKey().contains(text))
                .flatMap(named -> named.getValue().stream())
                .sorted()
                .map(client::classify)
                .toList();
    }

    private Map<String, List<RelativePath>> byStem() throws DiskException {
        if (byStem == null) {
            Map<String, List<RelativePath>> found = new HashMap<>();
            for (String top :
                    client.restorer().map(Restorer::conversationFolders).orElse(List.of())) {
                collect(folder.resolve(top), top + "/", 1, found);
            }
            byStem = found;
        }
        return byStem;
    }

    private static void collect(Path folder, String prefix, int depth, Map<String, List<RelativePath>> found)
            throws DiskException {
        for (Path entry : Files.isReadable(folder) ? Disk.listIfFolder(folder) : List.<Path>of()) {
            String name = NameBytes.textOf(requireNonNull(entry.getFileName()));
            if (FILE_ENDINGS.stream().anyMatch(name::endsWith) || !Files.isDirectory(entry)) {
                found.computeIfAbsent(FileRole.stemOf(name), stem -> new ArrayList<>(1))
                        .add(new RelativePath(prefix + name));
            } else if (depth + 1 < DEEPEST) {
                collect(entry, prefix + name + "/", depth + 1, found);
            }
        }
    }
}
