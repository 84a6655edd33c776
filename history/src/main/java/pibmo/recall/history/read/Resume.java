package pibmo.recall.history.read;

import java.sql.SQLException;
import java.util.Optional;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Library;
import pibmo.recall.host.ShellWord;
import pibmo.recall.transcript.Format;

/** The line for a shell that has a client go on with a conversation. */
public final class Resume {
    private Resume() {}

    /**
     * Empty where no command does that.
     *
     * @param path of its transcript, in the client's folder
     * @param variable an assignment and a space to put before the client's name, or empty
     */
    public static String line(String client, String id, String path, String cwd, String variable) {
        // An id that starts with a dash would be an option. The others are made up for files that are no conversation.
        if (id.matches("(?s).*-(memory|prompts|checkpoint)|-.*")
                || !Format.inClientFolder(path).equals(path)
                || (path.startsWith("antigravity") && !path.startsWith("antigravity-cli/"))) {
            return "";
        }
        String word = ShellWord.quote(id);
        String command = path.startsWith("antigravity")
                ? "agy --conversation " + word
                : variable + client + (client.equals("codex") ? " resume " : " --resume ") + word;
        return (cwd.startsWith("/") ? "cd " + ShellWord.quote(cwd) + " && " : "")
                + (path.startsWith("archived_sessions/") ? variable + "codex unarchive " + word + " && " : "")
                + command;
    }

    public static String line(Library library, Conversation conversation) throws SQLException {
        return line(
                conversation.client(), conversation.id(), library.currentPathOf(conversation), conversation.cwd(), "");
    }

    /** It restores the conversation first, unless this machine's client has it. Takes the value of {@code --root} for that. */
    public static String afterRestoring(Library library, Conversation conversation, Optional<String> root)
            throws SQLException {
        String line = line(library, conversation);
        return line.isEmpty() || library.isHere(conversation)
                ? line
                : "recall restore " + ShellWord.quote(conversation.id())
                        + root.map(folder -> " --root " + ShellWord.quote(folder))
                                .orElse("") + " && " + line;
    }
}
