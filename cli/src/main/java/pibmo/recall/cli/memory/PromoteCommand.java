package pibmo.recall.cli.memory;

import static java.util.Objects.requireNonNull;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.json.Json;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.read.ReadingCommand;
import pibmo.recall.history.index.Index;
import pibmo.recall.host.Failure;
import pibmo.recall.memory.notes.Note;
import pibmo.recall.memory.notes.NoteReader;
import pibmo.recall.memory.vault.Written;
import pibmo.recall.transcript.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Turns a private note into a page of the team's vault. */
@Command(name = "promote", description = "Copy a note into a new page. The note stays.")
public final class PromoteCommand extends ReadingCommand {
    private static final int LONGEST_SUMMARY = 150;

    @Parameters(paramLabel = "REF", description = "The note's ref.")
    private String ref = "";

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The page's name. Default: made from the note's title.")
    private String name = "";

    @ParentCommand
    private @Nullable VaultCommand parent;

    @Override
    protected int run(Invocation invocation, Index index) {
        Note note = index.read(ready -> new NoteReader(ready).named(ref));
        if (!note.isCurrent()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    ref + " was replaced by " + note.replacedBy().orElseThrow() + ". Promote that one.");
        }
        String content = "---\ntype: note\nstack: ["
                + note.tags().stream().map(Json::quoted).collect(Collectors.joining(", "))
                + "]\nstatus: active\nsummary: " + Json.quoted(Text.line(note.title(), LONGEST_SUMMARY)) + "\n---\n\n"
                + note.text()
                + "\n\nFrom Recall's note " + note.ref()
                + (note.sources().isEmpty() ? "" : ", which rests on " + String.join(", ", note.sources())) + ".\n";
        return requireNonNull(parent).answer(invocation, vault -> {
            Written.Page page = vault.promote(name, note.title(), content);
            invocation.document().putAll(page.toJson());
            invocation.print("Created " + invocation.host().abbreviate(page.file()));
            return ExitCode.DONE;
        });
    }
}
