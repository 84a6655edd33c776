package pibmo.recall.history.changes;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.FileRecords;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.files.ForgettingParser;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.ConversationChunks;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.ParseState;

/** Gathers the whole contents that one conversation's records hold for some calls, and the client's copies of a file. */
final class RecordedFiles implements FileRecords.Sink {
    /** A copy that the client made at this time. */
    record Backup(String path, Instant time, String content) {}

    private record Named(String path, RelativePath copy, Instant time) {}

    private final SearchIndex index;
    private final Set<Long> calls;
    private final Map<Long, String> before = new HashMap<>();
    private final Map<Long, String> after = new HashMap<>();
    private final Map<String, Set<String>> deleted = new HashMap<>();
    private final Set<Named> named = new LinkedHashSet<>();
    private final List<Backup> backups = new ArrayList<>();

    /** Takes the {@link Turn#call}s and the absolute paths that are wanted. */
    RecordedFiles(
            SearchIndex index, StoredCopies copies, Conversation conversation, Set<Long> calls, Set<String> paths) {
        this.index = index;
        this.calls = calls;
        for (ConversationChunks.RankedFile file : index.filesWith(conversation.number(), hash -> true)) {
            if (file.role().holds() == FileRole.Holds.TRANSCRIPT) {
                file.file().client().fileRecords().ifPresent(records -> read(file, records));
            }
            for (Named backup : named) {
                String path = backup.path.startsWith("/") ? backup.path : conversation.cwd() + "/" + backup.path;
                if (paths.contains(path)) {
                    copies.beside(file.file(), backup.copy)
                            .map(this::withoutForgotten)
                            .ifPresent(content -> backups.add(new Backup(path, backup.time, content)));
                }
            }
            named.clear();
        }
    }

    Optional<String> contentBefore(Turn call) {
        return Optional.ofNullable(before.get(call.call()));
    }

    Optional<String> contentAfter(Turn call) {
        return Optional.ofNullable(after.get(call.call()));
    }

    /** Nothing if the conversation deleted several contents of the file, since the records do not tell which was when. */
    Optional<String> contentWhenDeleted(String path) {
        return Optional.ofNullable(deleted.get(path))
                .filter(all -> all.size() == 1)
                .map(all -> all.iterator().next());
    }

    List<Backup> backups() {
        return backups;
    }

    @Override
    public void before(String call, String content) {
        keep(before, call, content);
    }

    @Override
    public void after(String call, String content) {
        keep(after, call, content);
    }

    @Override
    public void deleted(String path, String content) {
        deleted.computeIfAbsent(path, unknown -> new HashSet<>()).add(withoutForgotten(content));
    }

    @Override
    public void backedUp(String path, RelativePath copy, Instant time) {
        named.add(new Named(path, copy, time));
    }

    private void keep(Map<Long, String> contents, String call, String content) {
        if (!call.isEmpty() && calls.contains(Turn.callOf(call))) {
            contents.put(Turn.callOf(call), withoutForgotten(content));
        }
    }

    private void read(ConversationChunks.RankedFile file, FileRecords records) {
        Parser parser = new JsonFileParser(
                JsonFileParser.Form.of(file.role().path().text()),
                (record, state, turns) -> records.read(record, file.role(), this),
                () -> new ParseState("", ""));
        index.archive().tryCopies(file.file().content(), in -> {
            parser.parse(in, Parser.Checkpoint.START, record -> true);
            return true;
        });
    }

    private String withoutForgotten(String content) {
        return ForgettingParser.mask(index.archive().forgotten(), content);
    }
}
