package pibmo.recall.history.changes;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.history.store.IndexedFile;

/** Reads the copies that a client made of a project's files. The index does not know them, so they are found in the ledgers. */
final class StoredCopies {
    private static final int LARGEST = 16 << 20;

    private final ArchiveReader archive;
    private final Map<String, Map<FileId, Manifest.Item>> byMachine = new HashMap<>();

    StoredCopies(ArchiveReader archive) {
        this.archive = archive;
    }

    /** The file at a path in the source of a transcript. Only a copy that still has the ledger's hash counts. */
    Optional<String> beside(IndexedFile transcript, RelativePath path) {
        FileId file = new FileId(transcript.origin().source(), path);
        Optional<StoredContent.Opener> sound = Optional.ofNullable(byMachine
                        .computeIfAbsent(transcript.machine(), this::filesOf)
                        .get(file))
                .map(item -> new StoredContent(transcript.machine(), item.stored(), item.content()))
                .filter(content -> content.length() <= LARGEST && !archive.isForgotten(file, content))
                .flatMap(archive::findSound);
        if (sound.isEmpty()) {
            return Optional.empty();
        }
        try (InputStream in = Channels.newInputStream(sound.get().open())) {
            return Optional.of(NameBytes.decode(in.readAllBytes()));
        } catch (IOException outOfReach) {
            return Optional.empty();
        }
    }

    /** A name that has had several contents is left out, since nothing tells which one a record means. */
    private Map<FileId, Manifest.Item> filesOf(String machine) {
        try {
            return archive.manifest(machine).items().stream()
                    .collect(Collectors.groupingBy(Manifest.Item::file))
                    .values()
                    .stream()
                    .filter(versions -> versions.size() == 1)
                    .collect(Collectors.toMap(versions -> versions.get(0).file(), versions -> versions.get(0)));
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }
}
