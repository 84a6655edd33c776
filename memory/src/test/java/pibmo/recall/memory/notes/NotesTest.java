package pibmo.recall.memory.notes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.search.Hit;
import pibmo.recall.testing.Laptop;

class NotesTest extends WithNotes {
    @Test
    void noteIsFoundShownAndSavedOnlyOnce() {
        NoteWriter.Saved saved = remember("Round money half up\r\non each line", "");

        assertThat(remember("\uFEFF Round money half up\non each line\n", ""))
                .isEqualTo(new NoteWriter.Saved(saved.ref(), NoteWriter.State.KNOWN));
        assertThat(notes())
                .extracting(Note::ref, Note::title, Note::origin)
                .containsExactly(tuple(saved.ref(), "Round money half up", "cli"));
        assertThat(hits("rounding money"))
                .extracting(Hit::ref, Hit::why)
                .containsExactly(tuple(saved.ref(), "the exact phrase in a note"));
        assertThat(conversations()).isEmpty();
    }

    @Test
    void replacedNoteStaysReadableButIsNeverOffered() {
        String old = remember("deploy with redis", "").ref();
        String current = remember("deploy with valkey", old).ref();

        assertThat(notes())
                .extracting(Note::ref, Note::replacedBy)
                .containsExactlyInAnyOrder(tuple(current, Optional.empty()), tuple(old, Optional.of(current)));
        assertThat(hits("deploy")).extracting(Hit::ref).containsExactly(current);
        assertThat(hits(old).get(0).why()).endsWith("replaced by " + current);
        assertThat(remember("deploy with valkey", old).ref()).isEqualTo(current);
        assertThatThrownBy(() -> remember("deploy by hand", old))
                .hasMessageContaining("replaced already, by " + current);
        assertThat(remember("deploy with redis", current).state()).isEqualTo(NoteWriter.State.SAVED);
    }

    @Test
    void agentCannotReplaceTheUsersNote() {
        String own = remember("deploy with redis", "").ref();
        NoteDraft draft =
                new NoteDraft("deploy by hand", "", List.of(), List.of(), own, Optional.empty(), Note.BY_AGENT + "any");

        assertThatThrownBy(() -> new NoteWriter(index(), journal()).save(draft))
                .hasMessageContaining("only the user can replace");
    }

    @Test
    void agentsNoteThatTheUserSavesAgainBecomesTheUsers() {
        new NoteWriter(index(), journal())
                .save(new NoteDraft(
                        "wait 30 s",
                        "",
                        List.of(),
                        List.of(),
                        "",
                        Optional.of(Path.of("/code/shop")),
                        Note.BY_AGENT + "any"));

        String own = remember("wait 30 s", "").ref();

        assertThat(remember("wait 30 s", "")).isEqualTo(new NoteWriter.Saved(own, NoteWriter.State.KNOWN));
        assertThat(notes()).filteredOn(Note::isCurrent).extracting(Note::origin).containsExactly("cli");
    }

    @Test
    void secretEmptyAndOverlongTextsAreRefused() {
        assertThatThrownBy(() -> remember("use DB_PASSWORD=zq81xw" + "77plk", ""))
                .hasMessageContaining("secret (password DB_PASSWORD)");
        assertThatThrownBy(() -> remember(" \n", "")).hasMessageContaining("no text");
        assertThatThrownBy(() -> remember("é".repeat(NoteDraft.MOST_BYTES / 2 + 1), ""))
                .hasMessageContaining("1 MiB");
        remember("a b ".repeat(NoteDraft.MOST_BYTES / 4), "");
        assertThat(notes())
                .singleElement()
                .extracting(note -> note.text().length())
                .isEqualTo(NoteDraft.MOST_BYTES - 1);
    }

    @Test
    void noteThatIsOnlyHeldIsKeptByTheNextRun() {
        journal().hold(Journal.NOTES, "0f3a", new JsonObject().put("text", "walrus"));
        assertThat(notes()).isEmpty();
        laptop.sync();

        assertThat(notes()).extracting(Note::text).containsExactly("walrus");
    }

    @Test
    void noteTravelsToAnotherMachine() throws IOException {
        Path shared = laptop.root.folder().resolveSibling("shared");
        Laptop other = laptop.another(shared.resolveSibling("other"));
        String ref = remember("walrus", "").ref();
        laptop.syncInto(shared);
        other.syncInto(shared);

        assertThat(new Index(other.host(), other.root, new Listener() {})
                        .<List<Note>>read(found -> new NoteReader(found).in("")))
                .extracting(Note::ref)
                .containsExactly(ref);
    }
}
