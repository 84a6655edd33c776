package pibmo.recall.history.index;

import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.agent.root.MachineName;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.transcript.Role;

/**
 * Says which conversations and turns count. An empty text or set leaves all in.
 *
 * @param until the first moment that is left out
 * @param project see {@link Projects#selectedBy}
 * @param onlyStarted whether a conversation must have started within the times, rather than only have gone on then
 */
public record Filter(
        Optional<Instant> since,
        Optional<Instant> until,
        String project,
        String branch,
        String client,
        String machine,
        Set<Role> roles,
        boolean onlyDeleted,
        boolean onlyStarted) {
    public static final Filter NONE = inFolder("");

    public static Filter inFolder(String folder) {
        return new Filter(Optional.empty(), Optional.empty(), folder, "", "", "", Set.of(), false, false);
    }

    public static Filter since(Instant start) {
        return new Filter(Optional.of(start), Optional.empty(), "", "", "", "", Set.of(), false, false);
    }

    /** With whatever the other one gives in the place of this one's. */
    public Filter with(Filter other) {
        return new Filter(
                other.since.isPresent() ? other.since : since,
                other.until.isPresent() ? other.until : until,
                other.project.isEmpty() ? project : other.project,
                other.branch.isEmpty() ? branch : other.branch,
                other.client.isEmpty() ? client : other.client,
                other.machine.isEmpty() ? machine : other.machine,
                other.roles.isEmpty() ? roles : other.roles,
                onlyDeleted || other.onlyDeleted,
                onlyStarted || other.onlyStarted);
    }

    /** Only what it says of a conversation as a whole: its project, its branch and whether it is deleted. */
    public Filter ofPlace() {
        return new Filter(Optional.empty(), Optional.empty(), project, branch, "", "", Set.of(), onlyDeleted, false);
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
    public boolean covers(long time) {
        return overlaps(time, time);
    }

    /** All but its project and whether it is deleted, which the row alone cannot tell. */
    boolean admits(ConversationRow row) {
        return overlaps(row.first(), onlyStarted ? row.first() : row.last())
                && (branch.isEmpty() || branch.equalsIgnoreCase(row.facts().branch()))
                && (client.isEmpty() || client.equals(row.client()))
                && (machine.isEmpty()
                        || row.presence().machines().stream().anyMatch(name -> MachineName.isMeantBy(name, machine)));
    }

    public boolean overlaps(long first, long last) {
        return (since.isEmpty() || last >= since.get().toEpochMilli())
                && (until.isEmpty() || first < until.get().toEpochMilli());
    }
}
