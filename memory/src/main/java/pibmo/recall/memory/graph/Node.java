package pibmo.recall.memory.graph;

import java.util.Locale;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.memory.evidence.ErrorLine;
import pibmo.recall.memory.notes.Note;
import pibmo.recall.transcript.Text;

/**
 * Stands for one thing in the graph. Two nodes with one id are the same thing, whatever their names.
 *
 * @param key what identifies it among its kind
 */
public record Node(Kind kind, String key, String name) {
    /** Git's shortest usual abbreviation, so that every spelling of a commit is one node. */
    private static final int SHORT_HASH = 7;

    private static final int LONGEST_COMMAND = 120;

    /** What sort of thing it is. The lower-case names are JSON values. */
    public enum Kind {
        FILE,
        COMMAND,
        ERROR,
        COMMIT,
        TICKET,
        NOTE,
        CONVERSATION,
        /** Words that were asked for and are none of the others. */
        TERM;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Node of(Kind kind, String name) {
        return new Node(kind, name, name);
    }

    static Node of(Conversation conversation) {
        return new Node(Kind.CONVERSATION, conversation.id(), conversation.title());
    }

    static Node of(Note note) {
        return new Node(Kind.NOTE, note.ref(), note.title());
    }

    static Node of(ErrorLine error) {
        return new Node(Kind.ERROR, error.signature(), error.text());
    }

    static Node command(String command) {
        return of(Kind.COMMAND, Text.line(command, LONGEST_COMMAND));
    }

    static Node commit(String hash, String subject) {
        String key = Text.head(hash, SHORT_HASH);
        return new Node(Kind.COMMIT, key, (key + " " + subject).strip());
    }

    public String id() {
        return kind.id() + ":" + key;
    }

    /** Whether the other is this thing. A file may be named by the end of its path. */
    boolean isMeantBy(Node other) {
        return kind == other.kind && (key.equals(other.key) || (kind == Kind.FILE && key.endsWith("/" + other.key)));
    }

    JsonObject toJson() {
        return new JsonObject().put("id", id()).put("kind", kind.id()).put("name", name);
    }
}
