package pibmo.recall.history.project;

import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.words.Terms;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Host;

/**
 * Works out which folders are one repository, from the surest evidence to the least sure. What only suggests it never
 * joins two whose remotes differ.
 */
final class FolderLinks {
    /** A folder may lie on a mount that has stopped answering. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private record OnDisk(Set<String> existing, Map<String, Repository> repositories) {}

    private final Host host;
    private final SortedMap<String, Folder> folders;
    private final Map<Folder, List<Folder>> groups = new LinkedHashMap<>();

    FolderLinks(Host host, SortedMap<String, Folder> folders) {
        this.host = host;
        this.folders = folders;
    }

    /** Takes the rows that record the repositories which syncs have seen. */
    List<List<Folder>> groups(List<ConversationRow> recorded) {
        List<String> paths = List.copyOf(folders.keySet());
        OnDisk disk = Deadline.within(PATIENCE, () -> look(paths)).orElse(new OnDisk(Set.of(), Map.of()));
        disk.existing.forEach(path -> folder(path).exists = true);
        folders.values().forEach(folder -> folder.inGit &= !folder.exists && !isHome(folder.path));
        joinByRepository(disk.repositories);
        recorded.stream().sorted(Comparator.comparing(ConversationRow::id)).forEach(this::joinAsRecorded);
        joinByRemote();
        List<Folder> gone = folders.values().stream()
                .filter(folder -> !folder.exists && !folder.isReused())
                .toList();
        gone.forEach(this::joinToFolderAbove);
        joinByName();
        gone.stream().filter(folder -> groupOf(folder).size() == 1).forEach(this::joinByBranch);
        return folders.values().stream()
                .filter(folder -> groupOf(folder).get(0).equals(folder))
                .map(this::groupOf)
                .toList();
    }

    private OnDisk look(List<String> paths) {
        OnDisk disk = new OnDisk(new HashSet<>(), new TreeMap<>());
        for (String path : paths) {
            String there = path;
            while (there.startsWith("/") && !new File(there).isDirectory()) {
                there = parentOf(there);
            }
            if (there.startsWith("/")) {
                if (there.equals(path)) {
                    disk.existing.add(path);
                }
                Repository.around(there)
                        .filter(repository -> !isHome(repository.top()))
                        .ifPresent(repository -> disk.repositories.put(path, repository));
            }
        }
        return disk;
    }

    private void joinByRepository(Map<String, Repository> repositories) {
        for (Repository repository : new LinkedHashSet<>(repositories.values())) {
            Folder top = folder(repository.top());
            top.exists = true;
            top.inGit = true;
            top.addRemote(repository.remote());
            repository.branches().ifPresent(top.branches::addAll);
            repository.worktrees().stream()
                    .filter(path -> !path.isEmpty())
                    .forEach(path -> joinAsSecondary(folder(path), top));
        }
        repositories.forEach((path, repository) -> {
            Folder top = folder(repository.top());
            if (folder(path).exists || !remotesDiffer(folder(path), top)) {
                joinAsSecondary(folder(path), top);
            }
        });
    }

    /** What is on the disk now outranks what was there. */
    private void joinAsRecorded(ConversationRow row) {
        String path = row.facts().forkedFrom();
        if (folders.containsKey(row.cwd()) && !folder(row.cwd()).exists && !isHome(path)) {
            Folder top = folder(path);
            top.machines.addAll(row.presence().machines());
            top.inGit = true;
            top.addRemote(row.facts().remote());
            joinAsSecondary(folder(row.cwd()), top);
        }
    }

    private void joinByRemote() {
        Map<String, Folder> first = new HashMap<>();
        for (Folder folder : folders.values()) {
            if (!folder.isReused() && !isHome(folder.path)) {
                folder.remotes.forEach(remote -> join(first.computeIfAbsent(remote, unknown -> folder), folder));
            }
        }
    }

    /** Editors put worktrees into {@code shop.worktrees/} beside {@code shop/}. */
    private void joinToFolderAbove(Folder folder) {
        for (String path = parentOf(folder.path); !path.isEmpty(); path = parentOf(path)) {
            Folder above = folders.get(path.replaceFirst("(?<=\\w)[._-]worktrees$", ""));
            if (above != null && (above.inGit || above.secondary) && !above.isReused()) {
                if (!remotesDiffer(folder, above)) {
                    joinAsSecondary(folder, above);
                }
                return;
            }
        }
    }

    /** Two folders of one name in one home are different projects, unless one of them has gone and the other is there. */
    private void joinByName() {
        Map<String, List<Folder>> byName = new HashMap<>();
        List<Folder> hereFirst = folders.values().stream()
                .sorted(Comparator.comparing(folder -> !folder.exists))
                .toList();
        for (Folder folder : hereFirst) {
            if (folder.secondary
                    || folder.isReused()
                    || isHome(folder.path)
                    || folder.name().isEmpty()) {
                continue;
            }
            List<Folder> namesakes = byName.computeIfAbsent(folder.name(), name -> new ArrayList<>());
            for (Folder other : namesakes) {
                if (!remotesDiffer(folder, other) && mayBeClones(folder, other)) {
                    join(folder, other);
                }
            }
            namesakes.add(folder);
        }
    }

    private boolean mayBeClones(Folder one, Folder other) {
        if (groupOf(one).stream().anyMatch(folder -> folder.exists)
                && groupOf(other).stream().anyMatch(folder -> folder.exists)) {
            return false;
        }
        return one.exists != other.exists
                || !one.home().equals(other.home())
                || Collections.disjoint(one.machines, other.machines);
    }

    /** A worktree that has gone leaves its branch in the repository, and is often named after both. */
    private void joinByBranch(Folder folder) {
        if (folder.branches.isEmpty() || !folder.remotes.isEmpty()) {
            return;
        }
        List<Folder> owners = folders.values().stream()
                .filter(top -> !top.equals(folder) && !top.secondary && top.inGit)
                .filter(top -> (top.exists && !Collections.disjoint(top.branches, folder.branches))
                        || isNamedAfter(folder, top))
                .toList();
        if (!owners.isEmpty() && owners.stream().allMatch(groupOf(owners.get(0))::contains)) {
            joinAsSecondary(folder, owners.get(0));
        }
    }

    /** As {@code shop-fix-cart} on the branch {@code fix/cart}, beside {@code shop}. */
    private static boolean isNamedAfter(Folder folder, Folder top) {
        String suffix = folder.path.startsWith(top.path) ? folder.path.substring(top.path.length()) : "";
        return suffix.matches("[._-][^/]+")
                && folder.branches.stream()
                        .anyMatch(branch -> Terms.fold(branch).contains(Terms.fold(suffix)));
    }

    private boolean remotesDiffer(Folder one, Folder other) {
        Set<String> ours = remotesOf(one);
        Set<String> theirs = remotesOf(other);
        return !ours.isEmpty() && !theirs.isEmpty() && Collections.disjoint(ours, theirs);
    }

    private Set<String> remotesOf(Folder folder) {
        return groupOf(folder).stream().flatMap(one -> one.remotes.stream()).collect(Collectors.toSet());
    }

    private void joinAsSecondary(Folder folder, Folder top) {
        folder.secondary |= !folder.equals(top);
        join(folder, top);
    }

    private void join(Folder one, Folder other) {
        List<Folder> kept = groupOf(other);
        if (!kept.contains(one)) {
            List<Folder> moved = groupOf(one);
            kept.addAll(moved);
            moved.forEach(folder -> groups.put(folder, kept));
        }
    }

    private List<Folder> groupOf(Folder folder) {
        return groups.computeIfAbsent(folder, alone -> new ArrayList<>(List.of(alone)));
    }

    private Folder folder(String path) {
        return folders.computeIfAbsent(path, Folder::new);
    }

    /** A home is no project, even if its dotfiles are a repository. */
    private boolean isHome(String path) {
        return path.length() <= 1
                || path.equals(new Folder(path).home())
                || host.home().filter(home -> home.toString().equals(path)).isPresent();
    }

    private static String parentOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }
}
