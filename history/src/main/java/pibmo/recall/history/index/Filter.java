package pibmo.recall.history.index;

import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Text;

/**
 * Which conversations and turns count. An empty text or set leaves all in.
 *
 * @param project a folder, which covers those below it, or a part of one's path
 * @param until the first moment that is left out
 */
public record Filter(
        Optional<Instant> since,
        Optional<Instant> until,
        String project,
        String branch,
        String client,
        String machine,
        Set<Role> roles,
        boolean onlyDeleted) {
    public static final Filter NONE = new Filter(Optional.empty(), Optional.empty(), "", "", "", "", Set.of(), false);

    private static final int LONGEST_PATH = 4096;

    static final String CONDITION = """
            last >= ?1 AND first < ?2
            AND (?3 = '' OR cwd || '/' GLOB ?3)
            AND (?4 = '' OR lower(branch) = lower(?4)) AND (?5 = '' OR c.client = ?5)
            AND (?6 = '' OR EXISTS (SELECT 1 FROM holdings JOIN files ON files.id = file WHERE conversation = c.id AND (lower(machine) = lower(?6) OR lower(machine) GLOB lower(?6) || '-????')))
            AND (NOT ?7 OR\s""" + Conversation.DELETED + ")";

    public static Filter inFolder(String folder) {
        return new Filter(Optional.empty(), Optional.empty(), folder, "", "", "", Set.of(), false);
    }

    public boolean narrowsConversations() {
        return since.isPresent()
                || until.isPresent()
                || !(project + branch + client + machine).isEmpty()
                || onlyDeleted;
    }

    public boolean admits(Role role) {
        return roles.isEmpty() || roles.contains(role);
    }

    long from() {
        return since.map(Instant::toEpochMilli).orElse(Long.MIN_VALUE);
    }

    long to() {
        return until.map(Instant::toEpochMilli).orElse(Long.MAX_VALUE);
    }

    Object[] values() {
        return new Object[] {from(), to(), projectPattern(), branch, client, machine, onlyDeleted};
    }

    /** SQLite's own lower() knows only ASCII, so the pattern lists each letter in both cases. */
    private String projectPattern() {
        String letters = Text.head(project, LONGEST_PATH)
                .codePoints()
                .mapToObj(letter -> letter == '^' || letter == ']'
                        ? Character.toString(letter)
                        : "[" + Character.toString(Character.toLowerCase(letter))
                                + Character.toString(Character.toUpperCase(letter)) + "]")
                .collect(Collectors.joining());
        return project.isEmpty() ? "" : project.startsWith("/") ? letters + "/*" : "*" + letters + "*";
    }
}
