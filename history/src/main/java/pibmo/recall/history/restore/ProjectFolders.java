package pibmo.recall.history.restore;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.files.ArchivedFile;
import pibmo.recall.history.files.ArchivedFiles;

/** Finds the folder of the project that an archived file is filed under. */
final class ProjectFolders {
    private final ArchivedFiles files;
    private final Map<List<String>, String> byKey = new HashMap<>();

    ProjectFolders(ArchivedFiles files, Predicate<ArchivedFile> wanted) {
        this.files = files;
        files.all().stream()
                .filter(file -> file.role().holds() == FileRole.Holds.PROJECT)
                .filter(wanted)
                .forEach(this::learn);
    }

    /** By the client's own note of it, or else by the transcript. Empty if neither tells. */
    String of(ArchivedFile file) {
        return Optional.ofNullable(byKey.get(keyOf(file, file.role().projectKey())))
                .or(() -> Optional.of(file)
                        .filter(one -> one.role().holds() == FileRole.Holds.TRANSCRIPT)
                        .map(one -> files.header(one).cwd()))
                .filter(folder -> folder.startsWith("/"))
                .orElse("");
    }

    private void learn(ArchivedFile marker) {
        String folder = files.header(marker).cwd();
        if (!folder.isEmpty()) {
            byKey.put(keyOf(marker, marker.role().projectKey()), folder);
            marker.client().projectKeys(folder).forEach(key -> byKey.put(keyOf(marker, key), folder));
        }
    }

    private static List<String> keyOf(ArchivedFile file, String projectKey) {
        return List.of(file.machine(), file.line().file().source(), projectKey);
    }
}
