package pibmo.recall.history.files;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.transcript.SessionHeader;

/**
 * Says which conversation a file belongs to. This is the only place where that is decided.
 *
 * @param main whether the client resumes the conversation from it
 * @param transcript whether it has turns of the conversation, or of one of its subagents
 */
public record Membership(String conversation, boolean main, boolean transcript) {
    /** Nothing for a file that belongs to none, or for a main file in which nothing was said. */
    public static Optional<Membership> of(FileRole role, long length, Supplier<SessionHeader> header) {
        boolean main = role.part() == FileRole.Part.MAIN;
        boolean transcript = role.holds() == FileRole.Holds.TRANSCRIPT;
        if (role.part() == FileRole.Part.NONE || (main && length == 0)) {
            return Optional.empty();
        }
        if (!role.needsHeader()) {
            return Optional.of(new Membership(role.conversation(), main, transcript));
        }
        SessionHeader read = header.get();
        boolean isOwn = main && read.parent().isEmpty();
        return Optional.of(new Membership(read.conversation(), isOwn, transcript))
                .filter(found -> !found.conversation.isEmpty() && (!isOwn || read.spoken()));
    }

    /**
     * The files of a conversation whose loss means that the client has deleted it: the main ones, or where there never
     * was one, its other transcripts.
     */
    public static <T> List<T> essential(Collection<T> files, Function<T, Membership> membership) {
        List<T> mains =
                files.stream().filter(file -> membership.apply(file).main).toList();
        return mains.isEmpty()
                ? files.stream()
                        .filter(file -> membership.apply(file).transcript)
                        .toList()
                : mains;
    }
}
