package pibmo.recall.memory.notes;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import pibmo.recall.history.WithAnIndex;

/** A laptop on which notes are saved for /code/shop. */
public abstract class WithNotes extends WithAnIndex {
    @BeforeEach
    void createArchive() {
        laptop.sync();
    }

    protected JournalWriter journal() {
        return new JournalWriter(laptop.host(), laptop.root, Duration.ZERO, () -> {});
    }

    protected NoteWriter.Saved remember(String text, String replaces) {
        return new NoteWriter(index(), journal())
                .save(new NoteDraft(
                        text,
                        "",
                        List.of(),
                        List.of(),
                        replaces,
                        Optional.of(Path.of("/code/shop")),
                        Note.COMMAND_LINE));
    }

    protected List<Note> notes() {
        return index().read(found -> new NoteReader(found).in(""));
    }
}
