package pibmo.recall.history.project;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.words.Terms;
import pibmo.recall.host.Host;

/** Groups the conversations' folders into projects. A project is a repository, with its subfolders, worktrees and clones. */
public final class Projects {
    /**
     * One project.
     *
     * @param folder its main one, on this machine if it has a clone here
     * @param names the folded names of its clones and remotes
     */
    public record Project(String folder, Set<String> names, Set<String> folders, long conversations) {}

    private final Map<String, Project> byFolder = new HashMap<>();

    /** Takes a further folder that is asked about, which may have no conversation of its own, or an empty text. */
    public Projects(Host host, List<ConversationRow> rows, List<ConversationRow> repositories, String asked) {
        SortedMap<String, Folder> folders = new TreeMap<>();
        for (ConversationRow row : rows) {
            folders.computeIfAbsent(row.cwd(), Folder::new).add(row);
        }
        folders.computeIfAbsent(asked, Folder::new);
        folders.remove("");
        for (List<Folder> group : new FolderLinks(host, folders).groups(repositories)) {
            Project project = projectOf(group);
            group.forEach(folder -> byFolder.put(folder.path, project));
        }
    }

    public static boolean isTrunk(String branch) {
        return Folder.isTrunk(branch);
    }

    /** The busiest first. */
    public List<Project> all() {
        return byFolder.values().stream()
                .distinct()
                .filter(project -> project.conversations > 0)
                .sorted(Comparator.comparingLong(Project::conversations)
                        .reversed()
                        .thenComparing(Project::folder))
                .toList();
    }

    /** The main folder of the project that a folder belongs to. */
    public String folderOf(String folder) {
        Project project = byFolder.get(folder);
        return project == null ? folder : project.folder;
    }

    public boolean areOne(String folder, String other) {
        Project project = byFolder.get(folder);
        return project != null && project.folders.contains(other);
    }

    /** Whether a folder belongs to a project of this name, in any letter case and with or without dashes. */
    public boolean isIn(String name, String folder) {
        Project project = byFolder.get(folder);
        return project != null && project.names.contains(Terms.fold(name));
    }

    /** A path selects its project and the folders below it. Any other text is a project's name, or a part of a path. */
    public Set<String> selectedBy(String typed) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        Set<String> selected = new HashSet<>();
        byFolder.forEach((folder, project) -> {
            String path = folder.toLowerCase(Locale.ROOT) + "/";
            if (wanted.startsWith("/") ? path.equals(wanted + "/") : isIn(typed, folder)) {
                selected.addAll(project.folders);
            } else if (wanted.startsWith("/") ? path.startsWith(wanted + "/") : path.contains(wanted)) {
                selected.add(folder);
            }
        });
        return selected;
    }

    private static Project projectOf(List<Folder> group) {
        Folder main = Collections.max(
                group,
                Comparator.comparing((Folder folder) -> !folder.secondary)
                        .thenComparing(folder -> folder.exists)
                        .thenComparingLong(folder -> folder.conversations));
        Set<String> names = new HashSet<>(Set.of(main.name()));
        for (Folder folder : group) {
            names.add(folder.secondary ? "" : folder.name());
            if (!folder.isReused()) {
                folder.remotes.forEach(remote -> names.add(Terms.fold(Chunk.lastNameOf(remote))));
            }
        }
        names.remove("");
        return new Project(
                main.path,
                names,
                group.stream().map(folder -> folder.path).collect(Collectors.toSet()),
                group.stream().mapToLong(folder -> folder.conversations).sum());
    }
}
