package pibmo.recall.history.files;

import java.util.List;
import java.util.stream.Stream;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;

/**
 * Holds the files that go back together: a conversation's, or a single one that is none.
 *
 * @param id empty if it is no conversation
 * @param mains what the client resumes from, in the order of their identities
 */
public record ConversationFiles(Client client, String id, List<FileCopies> mains, List<FileCopies> companions) {
    public static ConversationFiles ofLoose(FileCopies file) {
        return new ConversationFiles(file.all().get(0).client(), "", List.of(), List.of(file));
    }

    /** The main ones last, so that a client never finds one without what it needs. */
    public List<FileCopies> files() {
        return Stream.concat(companions.stream(), mains.stream()).toList();
    }

    /** The file that speaks for the conversation. */
    public ArchivedFile lead() {
        return (mains.isEmpty()
                        ? essential().stream().findFirst().orElse(companions.get(0))
                        : mains.get(mains.size() - 1))
                .best();
    }

    /** Those whose loss means that the client has deleted the conversation. */
    public List<FileCopies> essential() {
        return Membership.essential(
                files(),
                file -> new Membership(
                        id, mains.contains(file), file.all().get(0).role().holds() == FileRole.Holds.TRANSCRIPT));
    }
}
