package pibmo.recall.clients.vscode;

import static pibmo.recall.clients.api.PathTable.row;

import java.util.function.Supplier;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FileRole.Holds;
import pibmo.recall.clients.api.FileRole.Part;
import pibmo.recall.clients.api.PathTable;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.ReplayParser;
import pibmo.recall.transcript.parse.TextParser;

/** Says what each of VS Code's files is, and how it is read. */
final class VsCodeFiles {
    private static final String WORKSPACE = "workspaceStorage/(?<project>[^/]+)/";

    static final PathTable TABLE = new PathTable(
            // The editor also saves a chat in which nothing was said.
            row(
                            Holds.TRANSCRIPT,
                            Part.MAIN,
                            "(?:" + WORKSPACE
                                    + "chatSessions|.*/emptyWindowChatSessions)/(?<identity>(?<id>[^/]+))\\.jsonl?")
                    .byHeader(),
            row(
                    Holds.PROMPTS,
                    Part.COMPANION,
                    WORKSPACE + "GitHub\\.copilot-chat/(?<identity>transcripts/(?<id>[^/]+)\\.jsonl)"),
            row(Holds.PROJECT, Part.NONE, WORKSPACE + "workspace\\.json"));

    private VsCodeFiles() {}

    static Parser parser(FileRole role) {
        String path = role.path().text();
        JsonFileParser.Form form = JsonFileParser.Form.of(path);
        Supplier<ParseState> start = () -> new ParseState(role.conversation(), "");
        if (role.holds() == Holds.PROJECT) {
            return new JsonFileParser(
                    form, new VsCodeWorkspace(), () -> new ParseState(TextParser.idFor(path, "project"), ""));
        }
        if (role.holds() == Holds.PROMPTS) {
            return new JsonFileParser(form, new VsCodeEvents(), start);
        }
        return form == JsonFileParser.Form.DOCUMENT
                ? new JsonFileParser(form, new VsCodeRequests(), start)
                : new ReplayParser(VsCodeLog::new, new VsCodeRequests(), start);
    }
}
