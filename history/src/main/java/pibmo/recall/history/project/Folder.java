package pibmo.recall.history.project;

import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.words.Terms;

/** Gathers what the conversations and this machine's disk tell about one folder. */
final class Folder {
    private static final Pattern HOME = Pattern.compile("(?:/var)?/(?:home|Users)/[^/]+|/root|/mnt/[a-z]/Users/[^/]+");
    private static final Set<String> TRUNKS = Set.of("", "HEAD", "main", "master", "trunk", "dev", "develop");

    final String path;
    final Set<String> machines = new HashSet<>();
    final Set<String> remotes = new TreeSet<>();

    /** Without those that every repository has. */
    final Set<String> branches = new TreeSet<>();

    long conversations;
    boolean inGit;
    boolean exists;

    /** Whether it is a subfolder or a worktree, rather than the top of a clone. */
    boolean secondary;

    Folder(String path) {
        this.path = path;
    }

    static boolean isTrunk(String branch) {
        return TRUNKS.contains(branch);
    }

    void add(ConversationRow row) {
        String branch = row.facts().branch();
        conversations += row.isListed() ? 1 : 0;
        machines.addAll(row.presence().machines());
        addRemote(row.facts().remote());
        // Outside any repository a client may record HEAD.
        inGit |= !branch.isEmpty() && !branch.equals("HEAD");
        if (!isTrunk(branch)) {
            branches.add(branch);
        }
    }

    /** A repository that is renamed often only gains or loses a dash. */
    void addRemote(String remote) {
        if (!remote.isEmpty()) {
            remotes.add(remote.replaceAll("[-_]", ""));
            inGit = true;
        }
    }

    /** Its last name, folded, so that git-sync and GitSync are one. */
    String name() {
        return Terms.fold(Chunk.lastNameOf(path));
    }

    /** The home folder that it lies in, or empty. */
    String home() {
        Matcher home = HOME.matcher(path);
        return home.lookingAt() ? home.group() : "";
    }

    /** Whether it has served for different repositories, as a container's {@code /workspace} does. */
    boolean isReused() {
        return remotes.stream().map(Chunk::lastNameOf).distinct().count() > 1;
    }
}
