package pibmo.recall.transcript;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.function.Predicate;

/**
 * Holds what the start of a transcript says about it. A text that does not apply is empty.
 *
 * @param id a subagent's own, in its file
 * @param parent the conversation or subagent that started this subagent
 * @param conversation the one whose turns these count as
 * @param base the {@link #baseNameOf name} of the file that this one builds on, of which {@code baseLength} bytes count
 * @param spoken whether anything was said in it
 */
public record SessionHeader(
        String id,
        String parent,
        String conversation,
        String forkedFrom,
        String base,
        long baseLength,
        String cwd,
        boolean spoken) {
    private static final int UUID_LENGTH = 36;

    /** The name by which other files build on a file: the UUID that its identity ends in. */
    public static String baseNameOf(String identity) {
        return identity.substring(Math.max(0, identity.length() - UUID_LENGTH));
    }

    /** For a file of which only the path is known. */
    public static SessionHeader of(String session, String agent) {
        return new SessionHeader(
                agent.isEmpty() ? session : agent, agent.isEmpty() ? "" : session, session, "", "", 0, "", true);
    }

    /**
     * Reads up to the first thing that was said, and on until a record is in the right folder.
     *
     * @param isProject tells the folder that the file is filed under, to which a conversation may have moved
     */
    public static SessionHeader read(
            Parser parser, SeekableByteChannel file, SessionHeader guess, Predicate<String> isProject)
            throws IOException {
        SessionHeader[] found = {new SessionHeader(guess.id, guess.parent, guess.conversation, "", "", 0, "", false)};
        parser.parse(file, Parser.Checkpoint.START, record -> {
            found[0] = found[0].after(record, isProject);
            return !found[0].spoken || !isProject.test(found[0].cwd);
        });
        return found[0];
    }

    /** The same, for a conversation that has this id whatever its records say. */
    public SessionHeader named(String own) {
        return new SessionHeader(
                own, parent, parent.isEmpty() ? own : conversation, forkedFrom, base, baseLength, cwd, spoken);
    }

    private SessionHeader after(ParsedRecord record, Predicate<String> isProject) {
        SessionInfo info = record.session();
        boolean replaces = cwd.isEmpty() || info.moved() || (!isProject.test(cwd) && isProject.test(info.cwd()));
        return new SessionHeader(
                parent.isEmpty() ? info.session() : id,
                parent.isEmpty() ? "" : info.session(),
                info.session(),
                info.forkedFrom(),
                "",
                0,
                replaces ? info.cwd() : cwd,
                spoken || record.turns().stream().anyMatch(turn -> turn.role().isSearched()));
    }
}
