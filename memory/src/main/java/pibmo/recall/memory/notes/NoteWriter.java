package pibmo.recall.memory.notes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.forgotten.Forgetting;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.project.Repository;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;

/** Saves notes. A note's id follows from what it says, so saving the same one twice makes one. */
public record NoteWriter(Index index, JournalWriter journal) {
    private static final int ID_DIGITS = 32;
    private static final int TITLE_FROM_TEXT = 72;

    /** What became of a note. */
    public enum State {
        SAVED,
        /** It is safe, and can be read once the running sync has ended. */
        WAITING,
        KNOWN,
        /** It was saved before, and has been replaced since. */
        REPLACED
    }

    /** The answer to saving a note. */
    public record Saved(String ref, State state) {
        public JsonObject addTo(JsonObject json) {
            return json.put("ref", ref).put("state", state.name().toLowerCase(Locale.ROOT));
        }
    }

    /** What the archive says about a draft. */
    private record Checked(List<String> sources, String replacedId, Optional<Note> same, List<String> forgettings) {}

    public Saved save(NoteDraft draft) {
        Optional<Repository> repository = draft.folder()
                .flatMap(folder -> Repository.around(folder.toString()))
                .filter(found -> index.host()
                        .home()
                        .filter(home -> home.toString().equals(found.top()))
                        .isEmpty());
        String project = repository
                .map(Repository::top)
                .or(() -> draft.folder().map(Path::toString))
                .orElse("");
        String title = draft.title().isEmpty()
                ? Text.line(draft.text().lines().findFirst().orElse(""), TITLE_FROM_TEXT)
                : draft.title();
        Checked checked = index.read(ready -> check(ready, draft, project, title));
        if (checked.same.isPresent()) {
            return new Saved(checked.same.get().ref(), checked.same.get().isCurrent() ? State.KNOWN : State.REPLACED);
        }
        JsonObject note = new JsonObject()
                .put("title", title)
                .put("text", draft.text())
                .put("tags", draft.tags())
                .put("project", project)
                .put("sources", checked.sources)
                .put("replaces", checked.replacedId);
        // A note that was forgotten and is saved again must not be hidden with it.
        String id = RunningHash.digits((Json.compact(note) + checked.forgettings).getBytes(UTF_8), ID_DIGITS);
        boolean kept = journal.add(
                Journal.NOTES,
                id,
                note.put("remote", repository.map(Repository::remote).orElse(""))
                        .put("origin", draft.origin()));
        return new Saved(
                Conversation.refOfOnly(id, Turn.of(Role.MEMORY, "", draft.text())), kept ? State.SAVED : State.WAITING);
    }

    private static Checked check(SearchIndex index, NoteDraft draft, String project, String title) {
        if (index.archive().forgotten().hasSecretIn(title + "\n" + draft.text() + "\n" + draft.tags())) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "the note holds a secret that you have had forgotten. Leave it out. Nothing was saved.");
        }
        if (index.archive().forgotten().requests().stream()
                .flatMap(request -> request.texts().folders().stream())
                .anyMatch(folder -> (project + "/").startsWith(folder + "/"))) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    project
                            + " is forgotten, so no answer would have a note about it. Take that back with \"recall forget --undo\", or save the note with --global. Nothing was saved.");
        }
        NoteReader notes = new NoteReader(index);
        List<String> sources = draft.sources().stream()
                .map(typed -> sourceNamed(index, typed))
                .distinct()
                .toList();
        Optional<Note> replaced =
                Optional.of(draft.replaces()).filter(ref -> !ref.isBlank()).map(notes::named);
        if (draft.origin().startsWith(Note.BY_AGENT)
                && replaced.filter(note -> !note.isByAgent()).isPresent()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    draft.replaces().strip()
                            + " is the user's own note, which only the user can replace, with \"recall remember TEXT --replaces REF\". Nothing was saved.");
        }
        Optional<Note> same = firstEqual(notes.in(project), draft, title, sources, replaced);
        if (!draft.origin().startsWith(Note.BY_AGENT)
                && same.filter(note -> note.isByAgent() && note.isCurrent()).isPresent()) {
            // The user makes it their own, and so puts it out of an agent's reach.
            replaced = same;
            same = Optional.empty();
        }
        if (same.isEmpty() && replaced.isPresent() && !replaced.get().isCurrent()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    replaced.get().ref() + " has been replaced already, by "
                            + replaced.get().replacedBy().orElseThrow() + ". Replace that one. Nothing was saved.");
        }
        return new Checked(
                sources,
                replaced.map(note -> index.topOf(note.ref()).id()).orElse(""),
                same,
                index.archive().forgotten().requests().stream()
                        .map(Forgetting::id)
                        .toList());
    }

    /** The note that says the same, and that has replaced the same note if the draft names one. */
    private static Optional<Note> firstEqual(
            List<Note> notes, NoteDraft draft, String title, List<String> sources, Optional<Note> replaced) {
        return notes.stream()
                .filter(note -> note.text().equals(draft.text())
                        && note.title().equals(title)
                        && note.tags().equals(draft.tags())
                        && note.sources().equals(sources)
                        && note.project().isEmpty() == draft.folder().isEmpty())
                .filter(note ->
                        replaced.isEmpty() || replaced.get().replacedBy().equals(Optional.of(note.ref())))
                .min(Comparator.comparing(note -> !note.isCurrent()));
    }

    /** A ref must name a turn that is there, or the note would cite nothing. */
    private static String sourceNamed(SearchIndex index, String typed) {
        SearchIndex.Target target = index.find(typed);
        if (SearchIndex.isRef(typed) && target.turn().isEmpty()) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "the archive has no turn " + typed + ". \"recall search\" gives refs. Nothing was saved.");
        }
        return target.turn()
                .map(target.conversation()::ref)
                .orElse(target.conversation().id());
    }
}
