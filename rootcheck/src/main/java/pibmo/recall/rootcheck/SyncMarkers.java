package pibmo.recall.rootcheck;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/** Finds the traces that sync clients leave at the top of a folder that they sync, whatever it is called. */
final class SyncMarkers {
    private record Marker(String client, Function<Path, Optional<Path>> findIn) {}

    private static final List<Marker> MARKERS = List.of(
            // As a folder, .dropbox holds the client's settings and lies in every user's home.
            new Marker(
                    "Dropbox", folder -> Optional.of(folder.resolve(".dropbox")).filter(Files::isRegularFile)),
            named("Dropbox", ".dropbox.cache"),
            named("OneDrive", ".849C9593-D756-4E56-8D6E-42412F2A707B"),
            named("Google Drive", ".tmp.driveupload", ".tmp.drivedownload"),
            named("Nextcloud or ownCloud", ".csync_journal.db", ".nextcloudsync.log", ".owncloudsync.log"),
            new Marker("Nextcloud or ownCloud", folder -> firstMatch(folder, "{.sync_,._sync_}*.db")),
            named("MEGA", ".debris", ".megaignore"),
            named("Syncthing", ".stfolder", ".stignore", ".stversions"),
            named("Resilio Sync", ".sync/ID", ".sync/Archive", ".sync/IgnoreList"),
            named("Insync", ".insync-trash"));

    private SyncMarkers() {}

    /** One concern for each synced folder that holds the path, or is the path. */
    static List<Concern> above(Host host, Path resolved) {
        List<Path> dropboxes = host.home().map(SyncMarkers::dropboxFolders).orElse(List.of());
        List<Concern> concerns = new ArrayList<>();
        for (Path folder = resolved; folder != null; folder = folder.getParent()) {
            reasonAt(host, folder, dropboxes).map(Concern::cloud).ifPresent(concerns::add);
        }
        return concerns;
    }

    private static Optional<String> reasonAt(Host host, Path folder, List<Path> dropboxes) {
        for (Marker marker : MARKERS) {
            Optional<Path> found = marker.findIn().apply(folder);
            if (found.isPresent()) {
                return Optional.of(folder + " is synced by " + marker.client() + " (it holds "
                        + folder.relativize(found.get()) + ")");
            }
        }
        if (dropboxes.contains(folder)) {
            return Optional.of(folder + " is synced by Dropbox (~/.dropbox/info.json lists it)");
        }
        if (host.kernel().isFileProviderFolder(folder)) {
            return Optional.of(folder + " is synced by iCloud or another macOS File Provider");
        }
        return Optional.empty();
    }

    /** Every {@code path} in the client's list of accounts, whose other keys vary with the language. */
    private static List<Path> dropboxFolders(Path home) {
        List<Path> folders = new ArrayList<>();
        Path info = home.resolve(".dropbox/info.json");
        if (!Files.isRegularFile(info)) {
            return folders;
        }
        try (JsonParser json = new JsonFactory().createParser(Files.newInputStream(info))) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.VALUE_STRING && "path".equals(json.currentName())) {
                    Optional.of(home.getFileSystem().getPath(json.getText()))
                            .filter(Path::isAbsolute)
                            .map(Links::resolve)
                            .ifPresent(folders::add);
                }
            }
        } catch (IOException | InvalidPathException e) {
            // Another program's file, so it may be damaged. What came before the damage still counts.
        }
        return folders;
    }

    private static Marker named(String client, String... names) {
        return new Marker(
                client,
                folder -> Stream.of(names)
                        .map(folder::resolve)
                        .filter(Files::exists)
                        .findFirst());
    }

    private static Optional<Path> firstMatch(Path folder, String glob) {
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            for (Path entry : entries) {
                return Optional.of(entry);
            }
        } catch (IOException | DirectoryIteratorException e) {
            // An ancestor that cannot be listed is no sync folder of this user's.
        }
        return Optional.empty();
    }
}
