package pibmo.recall.clients.gemini;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;

/** Finds a project's name in one of Gemini's folders. Each got the first free name there, so names differ between machines. */
final class GeminiProjects implements Restorer.Placement {
    private static final String MARKER = ".project_root";
    /** Before it had names, it used the SHA-256 of the project's path. */
    private static final Pattern OLD_NAME = Pattern.compile("[0-9a-f]{64}");

    private final Map<String, String> slugByProject = new HashMap<>();

    private GeminiProjects() {}

    static GeminiProjects in(Path folder) throws DiskException {
        GeminiProjects projects = new GeminiProjects();
        for (Path project : Disk.listIfFolder(folder.resolve("tmp"))) {
            Disk.readSmall(project.resolve(MARKER))
                    .ifPresent(marker -> projects.slugByProject.putIfAbsent(
                            new String(marker, UTF_8).strip(), String.valueOf(project.getFileName())));
        }
        try {
            Optional<byte[]> registry = Disk.readSmall(folder.resolve("projects.json"));
            if (registry.isPresent() && Json.parse(registry.get()).get("projects") instanceof JsonObject names) {
                for (String project : names.names()) {
                    if (names.text(project).matches("[a-z0-9-]+")) {
                        projects.slugByProject.put(project, names.text(project));
                    }
                }
            }
        } catch (JsonException e) {
            // Gemini too goes by the markers then.
        }
        return projects;
    }

    @Override
    public RelativePath pathOf(FileRole role, String project, boolean moved) {
        List<String> names = new ArrayList<>(role.path().names());
        names.set(1, slugFor(project, moved ? Optional.empty() : Optional.of(role.projectKey())));
        return new RelativePath(String.join("/", names));
    }

    /** Gemini finds a project's chats by a file that names the project. */
    @Override
    public Map<RelativePath, String> markersFor(RelativePath path, String project) {
        List<String> names = path.names();
        return names.get(0).equals("tmp")
                        && !OLD_NAME.matcher(names.get(1)).matches()
                        && !names.get(2).equals(MARKER)
                ? Map.of(new RelativePath("tmp/" + names.get(1) + "/" + MARKER), project)
                : Map.of();
    }

    /** The name that the project has, or else the one that it had, or else a new one. */
    private String slugFor(String project, Optional<String> former) {
        if (!slugByProject.containsKey(project)
                && former.filter(name -> OLD_NAME.matcher(name).matches()).isPresent()) {
            // Any version finds it there.
            return former.get();
        }
        String name = project.substring(project.lastIndexOf('/') + 1)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        String base = name.isEmpty() ? "project" : name;
        String slug = former.orElse(base);
        for (int number = 1; slugByProject.containsValue(slug); number++) {
            slug = base + "-" + number;
        }
        slugByProject.putIfAbsent(project, slug);
        return slugByProject.get(project);
    }
}
