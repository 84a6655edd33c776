package pibmo.recall.history.index;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.agent.root.MachineName;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.transcript.Role;

/**
 * Says which conversations and turns count. An empty text or set leaves all in.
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

    public static Filter inFolder(String folder) {
        return new Filter(Optional.empty(), Optional.empty(), folder, "", "", "", Set.of(), false);
    }

    public boolean narrowsConversations() {
        return since.isPresent()
                || until.isPresent()
                || !project.isEmpty()
                || !branch.isEmpty()
                || !client.isEmpty()
                || !machine.isEmpty()
                || onlyDeleted;
    }

    public boolean admits(Role role) {
        return roles.isEmpty() || roles.contains(role);
    }

    /** Takes milliseconds since 1970. */
    boolean covers(long time) {
        return overlaps(time, time);
    }

    /** All but whether it is deleted, which the row alone cannot tell. */
    boolean admits(ConversationRow row) {
        return overlaps(row.first(), row.last())
                && (project.isEmpty() || hasProject(row.cwd()))
                && (branch.isEmpty() || branch.equalsIgnoreCase(row.facts().branch()))
                && (client.isEmpty() || client.equals(row.client()))
                && (machine.isEmpty()
                        || row.presence().machines().stream().anyMatch(name -> MachineName.isMeantBy(name, machine)));
    }

    private boolean overlaps(long first, long last) {
        return (since.isEmpty() || last >= since.get().toEpochMilli())
                && (until.isEmpty() || first < until.get().toEpochMilli());
    }

    private boolean hasProject(String cwd) {
        String folder = cwd.toLowerCase(Locale.ROOT) + "/";
        String wanted = project.toLowerCase(Locale.ROOT);
        return wanted.startsWith("/") ? folder.startsWith(wanted + "/") : folder.contains(wanted);
    }
}
