package pibmo.recall.clients.cursor;

import static pibmo.recall.clients.api.PathTable.row;

import java.util.function.Supplier;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FileRole.Holds;
import pibmo.recall.clients.api.FileRole.Part;
import pibmo.recall.clients.api.PathTable;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.ReplayParser;

/** Says what each of Cursor's files is, and how it is read. */
final class CursorFiles {
    private static final String TRANSCRIPTS = "projects/(?<project>[^/]+)/(?<identity>agent-transcripts/(?<id>[^/.]+)";

    static final PathTable TABLE = new PathTable(
            // The editor has a row for each chat that was opened, even if nothing was said in it.
            row(
                            Holds.TRANSCRIPT,
                            Part.MAIN,
                            "globalStorage/state\\.vscdb" + Extraction.FOLDER + "(?<identity>(?<id>[^/.]+)\\.jsonl)")
                    .byHeader(),
            row(Holds.TRANSCRIPT, Part.MAIN, TRANSCRIPTS + "(?:/\\k<id>)?\\.jsonl)"),
            row(Holds.TRANSCRIPT, Part.COMPANION, TRANSCRIPTS + "/subagents/[^/]+\\.jsonl)"),
            row(Holds.NOTHING, Part.MAIN, TRANSCRIPTS + "\\.txt)"),
            row(Holds.NOTHING, Part.NONE, "projects/(?<project>[^/]+)/.+"),
            row(Holds.NOTHING, Part.MAIN, "chats/[^/]+/(?<identity>(?<id>[^/]+)/store\\.db)"));

    private CursorFiles() {}

    static Parser parser(FileRole role) {
        Supplier<ParseState> start =
                () -> new ParseState(role.conversation(), role.part() == Part.COMPANION ? role.stem() : "");
        return Extraction.databaseOf(role.path()).isPresent()
                ? new ReplayParser(CursorRows::new, new CursorBubbles(), start)
                : new ReplayParser(ReplayParser.Replay::asWritten, new CursorTranscript(role.projectKey()), start);
    }

    /** The name of a project's folder under {@code projects}. */
    static String slugOf(String folder) {
        return folder.replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "");
    }
}
