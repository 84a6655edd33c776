package pibmo.recall.history.files;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.root.Root;
import pibmo.recall.clients.api.Client;
import pibmo.recall.host.Host;

/** Counts the conversations that this machine's clients had deleted at the last sync, and still lack. */
public final class DeletedConversations {
    private DeletedConversations() {}

    /** By the names of the sources that had them. */
    public static Map<String, Long> bySource(Host host, Root root) throws DiskException {
        ArchiveReader archive = ArchiveReader.withoutDestination(root);
        ArchivedFiles files = new ArchivedFiles(
                archive, archive.machines().stream().filter(archive::isOwn).toList(), Optional.empty());
        Map<String, Long> counts = new TreeMap<>();
        ClientFolders folders = new ClientFolders(host, root);
        for (Client client : files.all().stream()
                .filter(file -> file.vanished() != ArchivedFile.STILL_THERE)
                .map(ArchivedFile::client)
                .distinct()
                .toList()) {
            List<List<ArchivedFile>> gone = new Grouping(
                            files,
                            file -> file.client().equals(client),
                            file -> file.line().file().source())
                    .conversations().stream()
                            .filter(conversation ->
                                    conversation.essential().stream().anyMatch(FileCopies::isGone))
                            .filter(conversation ->
                                    conversation.files().stream().noneMatch(files::hasForgottenText))
                            .map(conversation -> conversation.essential().stream()
                                    .filter(FileCopies::isGone)
                                    .map(file -> file.all().get(0))
                                    .toList())
                            .toList();
            Set<RelativePath> lacking = folders.lacking(
                    client,
                    gone.stream().flatMap(List::stream).map(ArchivedFile::path).toList());
            gone.forEach(ofOne -> ofOne.stream()
                    .filter(file -> lacking.contains(file.path()))
                    .findFirst()
                    .ifPresent(file -> counts.merge(file.line().file().source(), 1L, Long::sum)));
        }
        return counts;
    }
}
