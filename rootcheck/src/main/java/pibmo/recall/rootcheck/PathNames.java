package pibmo.recall.rootcheck;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the concerns that a resolved path raises by its names alone. */
final class PathNames {
    private static final List<String> CLOUD_WORDS = List.of("dropbox", "onedrive", "googledrive", "icloud");
    private static final List<String> CLOUD_LIBRARIES = List.of("Library/CloudStorage", "Library/Mobile Documents");
    private static final List<String> FENCED_IN_HOME = List.of(
            "Desktop",
            "Documents",
            "Downloads",
            ".Trash",
            "Library/Containers",
            "Library/Group Containers",
            "Library/Mail",
            "Library/Messages",
            "Library/Safari");

    /** Firmlinks show this volume's folders at the top as well, and resolving links does not unify the two. */
    private static final String MACOS_DATA_VOLUME = "/system/volumes/data/";

    private PathNames() {}

    static List<Concern> cloudNames(Path resolved) {
        List<Concern> concerns = new ArrayList<>();
        for (String library : CLOUD_LIBRARIES) {
            if (folded(resolved).contains("/" + library.toLowerCase(Locale.ROOT) + "/")) {
                concerns.add(Concern.cloud("it is under ~/" + library + ", where macOS keeps cloud-synced folders")
                        .onMacos());
            }
        }
        for (Path component : resolved) {
            String squeezed = component.toString().toLowerCase(Locale.ROOT).replaceAll("\\h|multi\\h*cloud", "");
            CLOUD_WORDS.stream()
                    .filter(squeezed::contains)
                    .findFirst()
                    .map(word -> "path component '" + component + "' looks cloud-synced (" + word + ")")
                    .ifPresent(reason -> concerns.add(Concern.cloud(reason)));
        }
        return concerns;
    }

    /** The places that macOS opens to a terminal but not to a background job. */
    static Optional<Concern> fencedOff(Path resolved, Optional<Path> home) {
        String path = folded(resolved);
        if (path.startsWith("/volumes/")) {
            return Optional.of(Concern.fenced("macOS privacy controls (TCC) fence off external volumes"));
        }
        return home.flatMap(top -> FENCED_IN_HOME.stream()
                .filter(name -> path.startsWith(folded(top.resolve(name))))
                .findFirst()
                .map(name -> Concern.fenced("macOS privacy controls (TCC) fence off ~/" + name)));
    }

    private static String folded(Path path) {
        String text = path.toString().toLowerCase(Locale.ROOT) + "/";
        return text.startsWith(MACOS_DATA_VOLUME) ? text.substring(MACOS_DATA_VOLUME.length() - 1) : text;
    }
}
