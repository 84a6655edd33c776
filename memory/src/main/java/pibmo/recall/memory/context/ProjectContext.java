package pibmo.recall.memory.context;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.json.Json;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Brief;
import pibmo.recall.history.read.LatestWork;
import pibmo.recall.host.Host;
import pibmo.recall.memory.notes.Note;
import pibmo.recall.memory.notes.NoteReader;
import pibmo.recall.memory.vault.IndexLine;
import pibmo.recall.memory.vault.Vault;
import pibmo.recall.transcript.Text;

/** Gathers what a new conversation in a project should know: the current notes, the vault's pages and the latest work. */
public final class ProjectContext {
    private static final int CONVERSATIONS = 5;
    private static final int MOST_NOTES = 200;

    private ProjectContext() {}

    /** Leaves out the conversation with the id {@code current}. */
    public static Context of(Host host, SearchIndex index, Path folder, String current, int budget) {
        List<Context.Line> notes = new NoteReader(index)
                .current(folder.toString(), Math.min(MOST_NOTES, budget / 40)).stream()
                        .map(ProjectContext::lineOf)
                        .toList();
        List<Context.Line> work =
                LatestWork.several(host, index, folder, current, CONVERSATIONS, one -> lineOf(host, index, one));
        List<IndexLine> vault = Vault.around(host, folder).map(Vault::index).orElse(List.of());
        Set<String> outdated = vault.isEmpty() ? Set.of() : titlesOfReplacedNotes(index, folder);
        List<Context.Line> pages = vault.stream()
                .filter(page -> !page.isDeprecated() && !outdated.contains(page.summary()))
                .map(page -> new Context.Line("", Json.quoted(page.name()), List.of("", page.summary())))
                .toList();
        return Context.of(
                "this project",
                List.of(
                        new Context.Section("Notes, the latest first:", notes, "recall_notes has more"),
                        new Context.Section("Vault pages:", pages, "recall_vault_index has more"),
                        new Context.Section("Latest conversations:", work, "recall_list has more")),
                budget);
    }

    /** A page that was promoted from a note has the note's title as its summary. */
    private static Set<String> titlesOfReplacedNotes(SearchIndex index, Path folder) {
        return new NoteReader(index)
                .replaced(folder.toString(), MOST_NOTES).stream()
                        .map(Note::title)
                        .collect(Collectors.toSet());
    }

    private static Context.Line lineOf(Note note) {
        String title = note.text().startsWith(note.title().replaceFirst("…$", "")) ? "" : note.title() + ": ";
        return new Context.Line(
                note.ref(), note.ref() + (note.isByAgent() ? " (by an agent)" : ""), List.of("", title + note.text()));
    }

    /** Sums up the conversation that was held last, so that the next one's context need not. */
    public static Context prepare(Host host, SearchIndex index) {
        return index.conversations(Filter.NONE, 1).stream()
                .filter(latest -> latest.cwd().startsWith("/"))
                .map(latest -> of(host, index, host.path(latest.cwd()), "", Context.USUAL_BUDGET))
                .findFirst()
                .orElse(new Context("", List.of()));
    }

    private static Context.Line lineOf(Host host, SearchIndex index, Conversation conversation) {
        // The start of a time-ordered id is shared by the conversations of one minute.
        String id = index.named(conversation.shortId(), 2).size() > 1 ? conversation.id() : conversation.shortId();
        return new Context.Line(
                conversation.id(),
                Text.line(id, 80) + " "
                        + LocalDate.ofInstant(conversation.last(), host.clock().getZone()) + " "
                        + conversation.client(),
                Stream.concat(
                                Stream.of("", conversation.title()),
                                index
                                        .summary("open work 1", conversation, () -> openWorkOf(index, conversation))
                                        .stream())
                        .toList());
    }

    /** Pairs of a label and a text. */
    private static List<String> openWorkOf(SearchIndex index, Conversation conversation) {
        Brief brief = Brief.ofWords(index, conversation);
        return List.of(
                "todo ",
                String.join("; ", brief.openTodos()),
                "failing ",
                brief.failingCommand(),
                brief.interrupted() ? "interrupted at " : "last asked ",
                brief.lastRequest().equals(brief.goal()) ? "" : brief.lastRequest());
    }
}
