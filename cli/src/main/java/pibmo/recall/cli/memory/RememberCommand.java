package pibmo.recall.cli.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.read.ReadingCommand;
import pibmo.recall.history.index.Index;
import pibmo.recall.memory.notes.Note;
import pibmo.recall.memory.notes.NoteDraft;
import pibmo.recall.memory.notes.NoteReader;
import pibmo.recall.memory.notes.NoteWriter;
import pibmo.recall.memory.vault.Vault;
import pibmo.recall.server.hook.HookProtocol;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Saves a note. */
@Command(
        name = "remember",
        description = "Save a decision or a finding as a note for every agent's next conversation.",
        footer = {
            "",
            "Examples:",
            "  recall remember 'Round money half up, on each line' --tag money",
            "  recall remember --global --title Style - <<<'Answer briefly.'"
        })
public final class RememberCommand extends ReadingCommand {
    @Parameters(arity = "1..*", paramLabel = "TEXT", description = "Up to 1 MiB. \"-\" reads it from standard input.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--title", paramLabel = "TITLE", description = "Default: the start of the text.")
    private String title = "";

    @Option(names = "--tag", paramLabel = "TAG", description = "May be repeated.")
    private List<String> tags = new ArrayList<>();

    @Option(names = "--from", paramLabel = "REF", description = "A turn that the note rests on. May be repeated.")
    private List<String> sources = new ArrayList<>();

    @Option(names = "--replaces", paramLabel = "REF", description = "The note that this one supersedes.")
    private String replaces = "";

    @Option(names = "--global", description = "For every project, rather than this repository.")
    private boolean global;

    @Override
    protected int run(Invocation invocation, Index index) {
        String text = words.equals(List.of("-"))
                ? new String(invocation.terminal().input(NoteDraft.MOST_BYTES + 1, Duration.ofDays(1)), UTF_8)
                : String.join(" ", words);
        NoteDraft draft = new NoteDraft(
                text,
                title,
                tags,
                sources,
                replaces,
                global ? Optional.empty() : Optional.of(invocation.host().workingDirectory()),
                Note.COMMAND_LINE);
        NoteWriter.Saved saved =
                new NoteWriter(index, HookProtocol.journalOf(invocation.host(), index.root())).save(draft);
        saved.addTo(invocation.document());
        invocation.print(saved.ref());
        switch (saved.state()) {
            case SAVED ->
                invocation
                        .terminal()
                        .note("Saved as a note for " + (global ? "every project" : "this project")
                                + ". \"recall notes\" lists it.");
            case WAITING ->
                invocation.terminal().note("The note is safe. It can be read once the running sync has ended.");
            case KNOWN -> invocation.terminal().note("That note was saved before.");
            case REPLACED ->
                invocation
                        .terminal()
                        .warning(
                                "that note was saved before, and has been replaced since. To make it current again, give --replaces with the ref that \"recall notes\" lists.");
        }
        if (!replaces.isBlank()) {
            warnOfPromotedPage(invocation, index);
        }
        return ExitCode.DONE;
    }

    /** The vault is the team's, so Recall does not deprecate a page unasked. */
    private void warnOfPromotedPage(Invocation invocation, Index index) {
        Vault.around(invocation.host(), invocation.host().workingDirectory()).ifPresent(vault -> {
            String title =
                    index.read(ready -> new NoteReader(ready).named(replaces)).title();
            vault.index().stream()
                    .filter(page -> !page.isDeprecated() && page.summary().equals(title))
                    .forEach(
                            page -> invocation
                                    .terminal()
                                    .warning(
                                            "the vault's page " + page.name()
                                                    + " still says what the old note said. Update or deprecate it with \"recall vault upsert\"."));
        });
    }
}
