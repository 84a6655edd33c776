package pibmo.recall.memory.forget;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgetting;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.pack.Unpacking;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.history.handover.ClientStart;
import pibmo.recall.history.index.Index;
import pibmo.recall.host.Failure;
import pibmo.recall.memory.notes.JournalWriter;

/** Records requests to forget and their undoing, and rebuilds the index so that its files lose the text too. */
public record Forgetter(Index index, JournalWriter journal) {
    private static final Duration PATIENCE = Duration.ofHours(1);

    public List<Forgetting> list() {
        try {
            return new ArchiveReader(index.root(), index.listener()::warned)
                    .forgotten()
                    .requests();
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /** Tells whether it has taken effect, or still waits for a running sync. */
    public boolean forget(Forgetting request) {
        try {
            ClientStart.discardFiles(index.host());
        } catch (DiskException e) {
            index.listener().warned("a hand-over may still hold the text: " + e.advice());
        }
        boolean recorded = rebuildIf(journal.add(Journal.FORGOTTEN, request.id(), request.toJson()));

        Set<RelativePath> removable =
                request.files().stream().map(Forgetting.File::stored).collect(Collectors.toSet());

        try {
            if (!removable.isEmpty()) {
                Unpacking.detach(
                        index.host(), index.root(), item -> removable.contains(item.stored()), index.listener());
            }
        } catch (DiskException e) {
            throw e.asFailure();
        }
        return recorded;
    }

    public boolean undo(Forgetting request) {
        return rebuildIf(
                journal.add(Journal.FORGOTTEN, request.id() + "-undone", new JsonObject().put("undoes", request.id())));
    }

    /** Takes the start of a request's id, or of the ref, id or path that it names. */
    public List<Forgetting> named(String typed) {
        String start = typed.strip().toLowerCase(Locale.ROOT);
        List<Forgetting> all = list();
        List<Forgetting> exact = all.stream()
                .filter(request -> request.name().equalsIgnoreCase(start))
                .toList();
        List<Forgetting> found = !exact.isEmpty()
                ? exact
                : all.stream()
                        .filter(request -> !start.isEmpty() && !start.startsWith("/"))
                        .filter(request -> request.id().startsWith(start)
                                || request.name().toLowerCase(Locale.ROOT).startsWith(start))
                        .toList();
        if (found.stream().map(Forgetting::name).distinct().count() > 1) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    typed + " fits several things that are forgotten. Give an id from \"recall forget --list\".");
        }
        return found;
    }

    private boolean rebuildIf(boolean recorded) {
        if (recorded) {
            index.update(false, PATIENCE);
        }
        return recorded;
    }
}
