package pibmo.recall.cli.memory;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.read.ReadingCommand;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.read.Criteria;
import pibmo.recall.memory.notes.Note;
import pibmo.recall.memory.notes.NoteReader;
import pibmo.recall.transcript.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Lists notes. */
@Command(
        name = "notes",
        description = "List the current notes of this repository, and the global ones.",
        footer = {"", "Example:", "  recall notes --all"})
public final class NotesCommand extends ReadingCommand {
    private static final int GIST = 200;

    @Option(names = "--all", description = "Also those of other projects, and those that were replaced.")
    private boolean all;

    @Option(names = "--project", paramLabel = "DIR", description = "A folder or a name. Default: this folder.")
    private String project = "";

    @Override
    protected int run(Invocation invocation, Index index) {
        String typed = project.isBlank() && !all ? "." : project;
        String wanted = Criteria.ofProject(typed).filter(invocation.host()).project();
        List<Note> notes = index.read(ready ->
                all ? new NoteReader(ready).in(wanted) : new NoteReader(ready).current(wanted, Integer.MAX_VALUE));
        invocation.document().put("notes", notes.stream().map(Note::toJson).toList());
        for (Note note : notes) {
            invocation.print(note.ref() + "  " + note.title());
            invocation.print("    " + about(invocation, note));
            if (!note.text().equals(note.title())) {
                invocation.print("    " + Text.line(note.text(), GIST));
            }
        }
        if (notes.isEmpty()) {
            invocation.print(
                    "There is no note" + (all ? "" : " for this project") + ". \"recall remember TEXT\" saves one.");
        }
        return ExitCode.DONE;
    }

    private static String about(Invocation invocation, Note note) {
        return Stream.of(
                        LocalDate.ofInstant(
                                        note.time(), invocation.host().clock().getZone())
                                .toString(),
                        note.origin(),
                        note.project().isEmpty()
                                ? "every project"
                                : invocation.host().abbreviate(note.project()),
                        note.tags().stream().map(tag -> "#" + tag).collect(Collectors.joining(" ")),
                        note.sources().isEmpty() ? "" : "from " + String.join(", ", note.sources()),
                        note.replacedBy().map(ref -> "replaced by " + ref).orElse(""))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("  "));
    }
}
