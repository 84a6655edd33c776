package pibmo.recall.history.kept;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.Client;

/** The conversations' files that a client's folder has now. */
public final class LiveFiles {
    private static final int DEEPEST = 7;

    private LiveFiles() {}

    /** By their {@link Part#identity}. */
    public static Map<String, RelativePath> in(Client client, Path folder) throws DiskException {
        Map<String, RelativePath> found = new HashMap<>();
        for (String top : Part.foldersOf(client)) {
            if (Files.isDirectory(folder.resolve(top))) {
                collect(client, folder, folder.resolve(top), found);
            }
        }
        return found;
    }

    private static void collect(Client client, Path top, Path folder, Map<String, RelativePath> found)
            throws DiskException {
        for (Path entry : Disk.list(folder)) {
            RelativePath path = RelativePath.between(top, entry);
            if (!Files.isDirectory(entry)) {
                Part.of(client, path.text()).ifPresent(part -> found.put(part.identity(), path));
            } else if (path.names().size() < DEEPEST && Files.isReadable(entry)) {
                collect(client, top, entry, found);
            }
        }
    }
}
