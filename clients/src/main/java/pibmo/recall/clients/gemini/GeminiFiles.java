package pibmo.recall.clients.gemini;

import static pibmo.recall.agent.source.RuleClass.MEMORY;
import static pibmo.recall.clients.api.PathTable.UUID;
import static pibmo.recall.clients.api.PathTable.row;

import java.util.Optional;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FileRole.Holds;
import pibmo.recall.clients.api.FileRole.Part;
import pibmo.recall.clients.api.PathTable;
import pibmo.recall.clients.api.PromptHistoryRecords;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.TextParser;

/** Says what each of Gemini's and Antigravity's files is, and how it is read. */
final class GeminiFiles {
    private static final String PROJECT = "tmp/(?<project>[^/]+)/";
    private static final String ANTIGRAVITY = "antigravity[^/]*/";

    private static final PathTable TABLE = new PathTable(
            // The name has only the first eight characters of the id.
            row(
                            Holds.TRANSCRIPT,
                            Part.MAIN,
                            PROJECT + "chats/(?<identity>session-(?:[^/]*-(?<id>[0-9a-f]{8})|[^/]+))\\.jsonl?")
                    .byHeader(),
            row(
                    Holds.TRANSCRIPT,
                    Part.COMPANION,
                    PROJECT + "(?<identity>chats/(?<id>[^/]+)/.+\\.jsonl?(?:\\.unreadable[^/]*)?)"),
            row(Holds.TRANSCRIPT, Part.NONE, PROJECT + "chats/[^/]*\\.jsonl?(?:\\.unreadable[^/]*)?"),
            row(
                    Holds.NOTHING,
                    Part.COMPANION,
                    PROJECT + "(?<identity>(?:chats/|tool-outputs/session-)(?<id>[^/]+)/.+)"),
            row(Holds.NOTHING, Part.COMPANION, PROJECT + "(?<identity>(?<id>" + UUID + ")/.+)"),
            row(Holds.PROJECT, Part.NONE, "(?:tmp|history)/(?<project>[^/]+)/\\.project_root"),
            row(Holds.MEMORY, Part.NONE, "(?:" + PROJECT + "memory/.*|" + ANTIGRAVITY + "knowledge/.*|GEMINI)\\.md"),
            row(Holds.PROMPTS, Part.NONE, PROJECT + "logs\\.json|" + ANTIGRAVITY + "history\\.jsonl"),
            row(Holds.SAVED_COPY, Part.NONE, PROJECT + "checkpoint-[^/]*\\.json"),
            row(Holds.NOTHING, Part.NONE, "(?:tmp|history)/(?<project>[^/]+)/.+"),
            row(Holds.NOTHING, Part.MAIN, "(?<identity>" + ANTIGRAVITY + "conversations/(?<id>[^/.]+)\\.(?:db|pb))"),
            row(
                    Holds.TRANSCRIPT,
                    Part.COMPANION,
                    "(?<identity>" + ANTIGRAVITY
                            + "brain/(?<id>[^/]+)/\\.system_generated/logs/transcript(?:_full)?\\.jsonl)"),
            row(
                    Holds.NOTHING,
                    Part.COMPANION,
                    "(?<identity>" + ANTIGRAVITY + "(?:conversations|implicit|brain)/(?<id>[^/.]+)[/.].+)"));

    private GeminiFiles() {}

    static FileRole classify(RelativePath path) {
        return TABLE.classify(path);
    }

    static boolean isAntigravity(FileRole role) {
        return role.path().text().startsWith("antigravity");
    }

    static Parser parser(FileRole role) {
        String path = role.path().text();
        JsonFileParser.Form form = JsonFileParser.Form.of(path);
        return switch (role.holds()) {
            case MEMORY -> TextParser.ofMemory(path);
            case PROMPTS -> PromptHistoryRecords.parserFor(role);
            case SAVED_COPY ->
                new JsonFileParser(
                        form, new GeminiRecords(), () -> new ParseState(TextParser.idFor(path, "checkpoint"), ""));
            case PROJECT ->
                new TextParser(() -> new ParseState(TextParser.idFor(path, "project"), ""), (text, state) -> {
                    state.movedTo(text.strip());
                    return Optional.empty();
                });
            default ->
                new JsonFileParser(
                        form,
                        isAntigravity(role) ? new AntigravityRecords() : new GeminiRecords(),
                        () -> new ParseState(sessionOf(role), agentOf(role)));
        };
    }

    static SessionHeader guessHeader(FileRole role) {
        return SessionHeader.of(sessionOf(role), agentOf(role));
    }

    private static String sessionOf(FileRole role) {
        return role.needsHeader() || role.conversation().isEmpty() ? role.stem() : role.conversation();
    }

    /** A subagent's file lies in a folder that is named after its parent. */
    private static String agentOf(FileRole role) {
        return role.part() == Part.COMPANION && !isAntigravity(role) ? ParseState.latest(role.stem(), "subagent") : "";
    }
}
