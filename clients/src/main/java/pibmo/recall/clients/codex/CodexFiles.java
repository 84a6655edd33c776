package pibmo.recall.clients.codex;

import static pibmo.recall.agent.source.RuleClass.MEMORY;
import static pibmo.recall.clients.api.PathTable.UUID;
import static pibmo.recall.clients.api.PathTable.row;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FileRole.Holds;
import pibmo.recall.clients.api.FileRole.Part;
import pibmo.recall.clients.api.PathTable;
import pibmo.recall.clients.api.PromptHistoryRecords;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.TextParser;

/** Says what each of Codex's files is, and how it is read. */
final class CodexFiles {
    private static final String SESSIONS = "(?:archived_)?sessions/(?:.*/)?";
    private static final String ENDING = "\\.json(?:l|l\\.zst)?";

    // A subagent's rollout is named like any other.
    private static final PathTable TABLE = new PathTable(
            row(Holds.TRANSCRIPT, Part.MAIN, SESSIONS + "(?<identity>rollout-[^/]*?(?<id>" + UUID + ")[^/.]*)" + ENDING)
                    .byHeader(),
            row(Holds.TRANSCRIPT, Part.MAIN, SESSIONS + "(?<identity>(?<id>rollout-[^/.]*))" + ENDING)
                    .byHeader(),
            row(Holds.TRANSCRIPT, Part.NONE, SESSIONS + "(?<id>rollout-[^/.]*)[^/]*" + ENDING),
            row(Holds.MEMORY, Part.NONE, "(?:memories/.*|AGENTS)\\.md"),
            row(Holds.PROMPTS, Part.NONE, "(?:history|session_index)\\.jsonl"));

    private CodexFiles() {}

    static FileRole classify(RelativePath path) {
        return TABLE.classify(path);
    }

    static Parser parser(FileRole role) {
        return switch (role.holds()) {
            case MEMORY -> TextParser.ofMemory(role.path().text());
            case PROMPTS -> PromptHistoryRecords.parserFor(role);
            default -> rollout(role, new CodexRecords(SessionHeader.baseNameOf(role.stem())));
        };
    }

    /** The first record has it all. Codex finds a thread by the id in its file's name. */
    static SessionHeader header(FileRole role, SeekableByteChannel file) throws IOException {
        List<JsonValue> first = new ArrayList<>();
        rollout(role, (record, state, turns) -> first.add(record.get("payload")))
                .parse(file, Parser.Checkpoint.START, record -> false);
        return CodexThreads.headerIn(first.isEmpty() ? JsonValue.NOTHING : first.get(0), role.conversation())
                .named(role.conversation());
    }

    private static Parser rollout(FileRole role, RecordReader reader) {
        return new JsonFileParser(
                JsonFileParser.Form.of(role.path().text()), reader, () -> new ParseState(role.conversation(), ""));
    }
}
