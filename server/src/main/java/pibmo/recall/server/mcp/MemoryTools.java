package pibmo.recall.server.mcp;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.read.Criteria;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.memory.forget.Coverage;
import pibmo.recall.memory.forget.ForgetPlanner;
import pibmo.recall.memory.forget.Forgetter;
import pibmo.recall.memory.notes.Note;
import pibmo.recall.memory.notes.NoteDraft;
import pibmo.recall.memory.notes.NoteReader;
import pibmo.recall.memory.notes.NoteWriter;
import pibmo.recall.server.hook.HookProtocol;
import pibmo.recall.transcript.Text;

/** Answers the MCP tools for notes. */
record MemoryTools(Host host, Index index) {
    /** Takes the name that the client gave for itself. */
    String capture(Arguments arguments, String client, JsonObject reply) {
        NoteDraft draft = new NoteDraft(
                arguments.text("text"),
                arguments.text("title"),
                arguments.texts("tags"),
                arguments.texts("from"),
                arguments.text("replaces"),
                arguments.flag("global") ? Optional.empty() : Optional.of(folder(arguments)),
                Note.BY_AGENT + Text.line(client, 60));
        return Json.compact(new NoteWriter(index, HookProtocol.journalOf(host, index.root()))
                .save(draft)
                .addTo(reply));
    }

    /** An agent may take back only what an agent saved. */
    String forget(Arguments arguments, JsonObject reply) {
        String ref = arguments.text("ref").strip();
        Coverage coverage = index.read(ready -> {
            Note note = new NoteReader(ready).named(ref);
            if (!note.ref().equalsIgnoreCase(ref) || !note.origin().startsWith(Note.BY_AGENT)) {
                throw new Failure(
                        Failure.Kind.USAGE,
                        "this takes only the exact ref of a note that an agent captured. The user can forget anything else with \"recall forget\".");
            }
            return new ForgetPlanner(host, ready).named(ref);
        });
        new Forgetter(index, HookProtocol.journalOf(host, index.root())).forget(coverage.request());
        return Json.compact(reply.put("forgotten", List.of(coverage.request().summary())));
    }

    String notes(Arguments arguments, JsonObject reply) {
        String typed = arguments.text("project").isBlank() ? "." : arguments.text("project");
        String project = Criteria.ofProject(typed).filter(host).project();
        List<Note> notes = index.read(ready -> new NoteReader(ready).current(project, Integer.MAX_VALUE));
        return Reply.list(
                reply,
                "notes",
                notes.stream().map(note -> note.toJson().without("replaced_by")).toList(),
                arguments);
    }

    private Path folder(Arguments arguments) {
        return arguments.text("folder").isBlank() ? host.workingDirectory() : host.path(arguments.text("folder"));
    }
}
