package pibmo.recall.agent.imports;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells the archive how to recognise one client's conversations in an export, and how to split them into rows.
 *
 * @param messages the field that only this client's conversations have: a list of messages, or a map of them by their ids
 * @param ids the fields that may have a conversation's id, the best first
 * @param messageId the field that has a message's id, where they are a list
 */
public record ExportFormat(
        String client, String messages, List<String> ids, String messageId, Optional<Attachments> attachments) {
    /**
     * How messages name the files that lie beside the conversations.
     *
     * @param id matches a file's id, with which its name starts. It must match nothing but a plain name
     * @param fields those of a message, at any depth, whose text has such an id
     * @param namesFile the export's JSON object that gives the name that each file had when it was uploaded
     */
    public record Attachments(Pattern id, Set<String> fields, String namesFile) {}

    /** Nothing unless a file of this name is an attachment. */
    public Optional<String> attachmentId(String fileName) {
        return attachments
                .map(known -> known.id.matcher(fileName))
                .filter(Matcher::lookingAt)
                .map(MatchResult::group);
    }
}
