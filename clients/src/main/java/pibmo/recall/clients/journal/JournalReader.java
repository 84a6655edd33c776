package pibmo.recall.clients.journal;

import java.util.List;
import java.util.stream.Collectors;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;

/** Reads each note of the journal as a conversation of one turn. Its fields go along as that turn's arguments. */
public final class JournalReader implements Client {
    /** Reads which repository a folder was in. The repository's top goes along as what it was forked from. */
    private static final class Repositories implements RecordReader {
        @Override
        public void read(JsonValue entry, ParseState state, List<Turn> turns) {
            state.movedTo(entry.text("folder"));
            state.forkedFrom(entry.text("top"));
            state.remote(entry.text("remote"));
        }

        @Override
        public boolean isBookkeeping(JsonValue entry) {
            return true;
        }
    }

    @Override
    public String id() {
        return Journal.CLIENT;
    }

    @Override
    public String title() {
        return "Recall's notes";
    }

    @Override
    public String colour() {
        return "#8a8f98";
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        return List.of();
    }

    @Override
    public FileRole classify(RelativePath path) {
        FileRole.Holds holds = switch (path.text().replaceFirst("/.*", "")) {
            case Journal.NOTES -> FileRole.Holds.MEMORY;
            case Journal.REPOSITORIES -> FileRole.Holds.PROJECT;
            default -> FileRole.Holds.NOTHING;
        };
        return new FileRole(path, holds, FileRole.Part.NONE, "", false, "", "");
    }

    @Override
    public Parser parser(FileRole role) {
        return new JsonFileParser(
                JsonFileParser.Form.LINES,
                role.holds() == FileRole.Holds.MEMORY ? JournalReader::note : new Repositories(),
                () -> new ParseState(role.stem(), ""));
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    private static void note(JsonValue note, ParseState state, List<Turn> turns) {
        state.timed(note.get("time"));
        state.cwd(note.text("project"));
        state.remote(note.text("remote"));
        state.forkedFrom(note.text("replaces"));
        state.titled(note.text("title"), SessionInfo.TitleRank.CHOSEN);
        String tags = note.get("tags").items().stream().map(JsonValue::text).collect(Collectors.joining(", "));
        turns.add(Turn.of(Role.MEMORY, "", note.text("text"))
                .showing(note.text("text") + (tags.isEmpty() ? "" : "\n\nTags: " + tags))
                .copiedWithin(Turn.ANY_TIME)
                .calling("", note.asArguments()));
    }
}
