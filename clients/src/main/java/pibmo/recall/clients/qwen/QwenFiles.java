package pibmo.recall.clients.qwen;

import static pibmo.recall.clients.api.PathTable.row;

import java.util.Map;
import java.util.Optional;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FileRole.Holds;
import pibmo.recall.clients.api.FileRole.Part;
import pibmo.recall.clients.api.PathTable;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.TextParser;

/** Says what each of Qwen Code's files is, and how it is read. */
final class QwenFiles {
    private static final String PROJECT = "projects/(?<project>[^/]+)/";
    private static final String AGENT = "agent-";

    static final PathTable TABLE = new PathTable(
            row(Holds.TRANSCRIPT, Part.MAIN, PROJECT + "chats/(?:archive/)?(?<identity>(?<id>[^/.]+)\\.jsonl)"),
            row(Holds.TRANSCRIPT, Part.COMPANION, PROJECT + "subagents/(?<identity>(?<id>[^/]+)/agent-[^/]+\\.jsonl)"),
            row(Holds.NOTHING, Part.COMPANION, PROJECT + "subagents/(?<identity>(?<id>[^/]+)/.+)"),
            row(Holds.NOTHING, Part.COMPANION, "(?<identity>todos/(?<id>" + PathTable.UUID + ")\\.json)"),
            row(Holds.MEMORY, Part.NONE, PROJECT + "memory/.+\\.md|(?:memories|plans)/.+\\.md|QWEN\\.md"),
            row(Holds.SAVED_OUTPUT, Part.NONE, "tmp/[^/]+/[^/]+\\.output"));

    private QwenFiles() {}

    static Parser parser(FileRole role) {
        String name = role.path().name();
        return switch (role.holds()) {
            case MEMORY -> TextParser.ofMemory(role.path().text());
            case SAVED_OUTPUT ->
                new TextParser(
                        () -> new ParseState(idOfOutput(name), ""),
                        (text, state) -> Optional.of(Turn.of(Role.TOOL_OUTPUT, "", text)
                                .calling(Turn.SAVED, Map.of())
                                .at(name)));
            default ->
                new JsonFileParser(
                        JsonFileParser.Form.LINES,
                        new QwenRecords(role.conversation()),
                        () -> new ParseState(role.conversation(), agentOf(role)));
        };
    }

    /** Makes up a conversation for a saved output, whose path names none. The transcript then claims it as a child. */
    static String idOfOutput(String fileName) {
        return TextParser.idFor(fileName, "output");
    }

    /** Empty unless the file is a subagent's. */
    static String agentOf(FileRole role) {
        return role.stem().startsWith(AGENT) ? role.stem().substring(AGENT.length()) : "";
    }

    /** The name of a project's folder under {@code projects/}. It has a dash for each UTF-16 unit of another sign. */
    static String slugOf(String folder) {
        return folder.replaceAll("[\\x{10000}-\\x{10FFFF}]", "--").replaceAll("[^A-Za-z0-9]", "-");
    }
}
