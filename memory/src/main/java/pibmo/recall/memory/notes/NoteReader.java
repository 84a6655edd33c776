package pibmo.recall.memory.notes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.secrets.Secrets;

/** Reads the notes of every machine within reach. */
public record NoteReader(SearchIndex index) {
    /** The latest first, current or not. Takes a project's folder or name, or an empty text for all projects. */
    public List<Note> in(String project) {
        return read(rowsIn(project));
    }

    /** The latest of those that are current. */
    public List<Note> current(String project, int limit) {
        return read(rowsIn(project).stream()
                .filter(row -> index.replacementOf(row.key()).isEmpty())
                .limit(limit)
                .toList());
    }

    /** The latest of those that are no longer current. */
    public List<Note> replaced(String project, int limit) {
        return read(rowsIn(project).stream()
                .filter(row -> index.replacementOf(row.key()).isPresent())
                .limit(limit)
                .toList());
    }

    /** Takes a ref, or the start of a note's id. */
    public Note named(String typed) {
        Conversation found = index.topOf(typed);
        if (!found.isNote()) {
            throw new Failure(Failure.Kind.USAGE, typed + " is not a note. \"recall notes --all\" gives their refs.");
        }
        return read(List.of(index.row(found.number()))).stream()
                .findFirst()
                .orElseThrow(() -> new Failure("the note " + typed
                        + " is in a file that is out of reach or damaged. \"recall verify\" tells which."));
    }

    private List<ConversationRow> rowsIn(String project) {
        return index.rows(Filter.inFolder(project)).stream()
                .filter(ConversationRow::isNote)
                .sorted(Comparator.comparingLong(ConversationRow::last)
                        .thenComparing(ConversationRow::id)
                        .reversed())
                .toList();
    }

    /** One whose file is out of reach is left out. */
    private List<Note> read(List<ConversationRow> rows) {
        List<Note> notes = new ArrayList<>();
        for (ConversationRow row : rows) {
            Conversation note = index.conversation(row.key());
            index.read(index.turns(note).subList(0, 1), (place, turn) -> {
                JsonValue fields = new JsonValue(turn.arguments());
                notes.add(new Note(
                        note.ref(place),
                        Secrets.mask(fields.text("title")),
                        Secrets.mask(fields.text("text")),
                        textsIn(fields.get("tags")),
                        note.cwd(),
                        fields.text("origin"),
                        place.time(),
                        textsIn(fields.get("sources")),
                        index.replacementOf(row.key())));
            });
        }
        return notes;
    }

    private static List<String> textsIn(JsonValue list) {
        return list.items().stream().map(JsonValue::text).toList();
    }
}
