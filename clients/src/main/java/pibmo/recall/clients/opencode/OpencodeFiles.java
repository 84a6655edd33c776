package pibmo.recall.clients.opencode;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.PathTable;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;

/** Says what each of opencode's files is, and whose an extract is. */
final class OpencodeFiles {
    // A subagent's extract is named like any other.
    static final PathTable TABLE = new PathTable(
            PathTable.row(
                            FileRole.Holds.TRANSCRIPT,
                            FileRole.Part.MAIN,
                            "[^/]+" + Extraction.FOLDER + "(?<identity>(?<id>[^/.]+)\\.jsonl)")
                    .byHeader(),
            PathTable.row(FileRole.Holds.MEMORY, FileRole.Part.NONE, "plans/[^/]+\\.md"));

    private OpencodeFiles() {}

    static Parser parser(FileRole role, RecordReader reader) {
        return new JsonFileParser(JsonFileParser.Form.LINES, reader, () -> new ParseState(role.conversation(), ""));
    }

    /** The first line is the conversation's own row. */
    static SessionHeader header(FileRole role, SeekableByteChannel file) throws IOException {
        List<JsonValue> first = new ArrayList<>();
        parser(role, (record, state, turns) -> first.add(record.get("row")))
                .parse(file, Parser.Checkpoint.START, record -> false);
        JsonValue row = first.isEmpty() ? JsonValue.NOTHING : first.get(0);
        String parent = row.text("parent_id");
        return new SessionHeader(
                role.conversation(),
                parent,
                parent.isEmpty() ? role.conversation() : parent,
                "",
                "",
                0,
                row.text("directory"),
                true);
    }
}
