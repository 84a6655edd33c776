package pibmo.recall.history.files;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Root;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Host;

/** Tells whether this machine's clients have a file now, which the ledger knows only as of the last sync. */
public final class ClientFolders {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final Host host;
    private final Root root;
    private final Map<String, List<LiveFiles>> byClient = new ConcurrentHashMap<>();
    private boolean hung;

    public ClientFolders(Host host, Root root) {
        this.host = host;
        this.root = root;
    }

    /** Those of the files that they lack. A folder that cannot be read, or does not answer, has none. */
    public Set<RelativePath> lacking(Client client, Collection<RelativePath> paths) {
        if (paths.isEmpty() || hung) {
            return Set.copyOf(paths);
        }
        AtomicLong done = new AtomicLong();
        Optional<Set<RelativePath>> lacking = Deadline.whileMoving(
                PATIENCE,
                done::get,
                () -> paths.stream()
                        .filter(path -> {
                            done.incrementAndGet();
                            return byClient.computeIfAbsent(client.id(), id -> foldersOf(client)).stream()
                                    .noneMatch(live -> has(live, client.classify(path)));
                        })
                        .collect(Collectors.toSet()));
        hung = lacking.isEmpty();
        return lacking.orElseGet(() -> Set.copyOf(paths));
    }

    private List<LiveFiles> foldersOf(Client client) {
        if (host.home().isEmpty() || client.isImported()) {
            return List.of();
        }
        Stream<Path> listed = root.isInitialised()
                ? ConfigFile.read(root).sources().stream()
                        .filter(source -> source.client().equals(client.id()))
                        .map(source -> source.location(host))
                : Stream.empty();
        return Stream.concat(listed, Stream.of(client.folder(host)))
                .distinct()
                .map(folder -> new LiveFiles(client, folder))
                .toList();
    }

    private static boolean has(LiveFiles live, FileRole role) {
        try {
            return !live.find(role).isEmpty();
        } catch (DiskException e) {
            return false;
        }
    }
}
