package pibmo.recall.clients.cline;

import static pibmo.recall.clients.api.PathTable.row;

import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FileRole.Holds;
import pibmo.recall.clients.api.FileRole.Part;
import pibmo.recall.clients.api.PathTable;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;

/** Says what each of Cline's files is, and how it is read. */
final class ClineFiles {
    /** Only a session's metadata names its folder, so each session is its own project key. */
    private static final String SESSION = "(?:sessions/)?(?<identity>(?<project>(?<id>[^/]+))/";

    private static final String TASK = "(?<identity>tasks/(?<id>[^/]+)/";

    static final PathTable TABLE = new PathTable(
            row(Holds.TRANSCRIPT, Part.MAIN, TASK + "api_conversation_history\\.json)"),
            row(Holds.NOTHING, Part.COMPANION, TASK + "[^/]+)"),
            row(Holds.PROMPTS, Part.NONE, "state/taskHistory\\.json"),
            row(Holds.TRANSCRIPT, Part.MAIN, SESSION + "\\k<id>\\.messages\\.json)"),
            row(Holds.TRANSCRIPT, Part.COMPANION, SESSION + "[^/]+\\.messages\\.json)"),
            row(Holds.PROJECT, Part.COMPANION, SESSION + "\\k<id>\\.json)"),
            row(Holds.NOTHING, Part.COMPANION, SESSION + "[^/]+\\.compaction\\.json)"));

    private ClineFiles() {}

    static boolean isTask(FileRole role) {
        return role.path().text().startsWith("tasks/");
    }

    static Parser parser(FileRole role) {
        boolean isTranscript = role.holds() == Holds.TRANSCRIPT;
        RecordReader messages = isTask(role) ? new ClineTaskRecords() : new ClineSessionRecords();
        String agent = isTranscript && role.part() == Part.COMPANION ? role.stem() : "";
        return new JsonFileParser(
                JsonFileParser.Form.DOCUMENT,
                isTranscript ? messages : new ClineMetadata(),
                () -> new ParseState(role.conversation(), agent));
    }
}
