package pibmo.recall.clients.claude;

import static pibmo.recall.agent.source.RuleClass.MEMORY;
import static pibmo.recall.clients.api.PathTable.UUID;
import static pibmo.recall.clients.api.PathTable.row;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FileRole.Holds;
import pibmo.recall.clients.api.FileRole.Part;
import pibmo.recall.clients.api.PathTable;
import pibmo.recall.clients.api.PromptHistoryRecords;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionHeader;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.TextParser;

/** Says what each of Claude's files is, and how it is read. */
final class ClaudeFiles {
    private static final int LONGEST_SLUG = 200;
    private static final String PROJECT = "projects/(?<project>[^/]+)/";
    private static final String DESKTOP_SESSION = "[^/]+/[^/]+/(?:agent/)?local_[^/]+";
    private static final Pattern DESKTOP_FOLDER = Pattern.compile(DESKTOP_SESSION + "/\\.claude/");
    private static final String UNREAD = "(?!.*/(?:model-calls|tool-results)/)(?!.*agent-acompact)";

    /** A folder beside the transcripts is a conversation's only if its name or what is in it shows that. */
    private static final String OWN_FOLDER =
            "(?=" + UUID + "/|[^/]+/(?:subagents/|tool-results/|workflows/|custom-title\\.json$))(?<id>[^/]+)/";

    private static final PathTable TABLE = new PathTable(
            row(Holds.TRANSCRIPT, Part.MAIN, PROJECT + "(?!agent-)(?<identity>(?<id>[^/.]+)\\.jsonl)"),
            row(Holds.TRANSCRIPT, Part.COMPANION, PROJECT + UNREAD + "(?<identity>agent-[^/]+\\.jsonl)")
                    .byHeader(),
            row(Holds.MEMORY, Part.NONE, PROJECT + "memory/.*\\.md|CLAUDE\\.md"),
            row(Holds.NOTHING, Part.NONE, PROJECT + "memory/.*"),
            row(
                    Holds.SAVED_OUTPUT,
                    Part.COMPANION,
                    PROJECT + "(?<identity>(?<id>[^/]+)/tool-results/.*(?<!\\.png|\\.jpg|\\.jpeg|\\.pdf|\\.bin))"),
            row(
                    Holds.TRANSCRIPT,
                    Part.COMPANION,
                    PROJECT + UNREAD + "(?<identity>" + OWN_FOLDER + ".*\\.jsonl(?:\\.superseded[^/]*)?)"),
            row(
                    Holds.USAGE,
                    Part.COMPANION,
                    PROJECT + "(?<identity>" + OWN_FOLDER + "subagents/agent-acompact[^/]*\\.jsonl)"),
            row(Holds.NOTHING, Part.COMPANION, PROJECT + "(?<identity>" + OWN_FOLDER + ".+)"),
            row(Holds.TRANSCRIPT, Part.NONE, PROJECT + UNREAD + "(?<id>[^/.]*).*\\.jsonl(?:\\.superseded[^/]*)?"),
            row(Holds.NOTHING, Part.NONE, PROJECT + ".+"),
            row(Holds.NOTHING, Part.COMPANION, "(?<identity>(?:file-history|tasks|todos)/(?<id>" + UUID + ").+)"),
            row(Holds.PROMPTS, Part.NONE, "history\\.jsonl"),
            row(Holds.PASTE, Part.NONE, "paste-cache/[^/]+\\.txt"),
            // Claude Desktop lists a session only if it has this record.
            row(Holds.NOTHING, Part.COMPANION, "(?<identity>" + DESKTOP_SESSION + "\\.json)")
                    .byHeader());

    private ClaudeFiles() {}

    static FileRole classify(RelativePath path) {
        return TABLE.classify(path, path.text().substring(desktopFolderOf(path).length()));
    }

    /** The folders that lead to a Claude Desktop session's own {@code .claude}, with it; or empty. */
    static String desktopFolderOf(RelativePath path) {
        Matcher folder = DESKTOP_FOLDER.matcher(path.text());
        return path.text().contains("/.claude/") && folder.lookingAt() ? folder.group() : "";
    }

    static Parser parser(FileRole role) {
        return switch (role.holds()) {
            case MEMORY -> TextParser.ofMemory(role.path().text());
            case PROMPTS -> PromptHistoryRecords.parserFor(role);
            // A compaction's file repeats the conversation, which then has the summary itself.
            case USAGE ->
                new JsonFileParser(
                        JsonFileParser.Form.LINES,
                        (row, state, turns) -> {
                            state.timed(row.get("timestamp"));
                            ClaudeRecords.used(row, state);
                        },
                        () -> new ParseState(sessionOf(role), agentOf(role)));
            case SAVED_OUTPUT ->
                new TextParser(
                        () -> new ParseState(role.conversation(), ""),
                        (text, state) -> Optional.of(Turn.of(Role.TOOL_OUTPUT, "", text)
                                .calling(Turn.SAVED, Map.of())
                                .at(role.path().name())));
            case PASTE ->
                new TextParser(
                        () -> new ParseState(PromptHistoryRecords.idOfPaste(role.stem()), ""),
                        (text, state) -> Optional.of(Turn.of(Role.USER, "", text)));
            default ->
                new JsonFileParser(
                        JsonFileParser.Form.LINES,
                        new ClaudeRecords(),
                        () -> new ParseState(sessionOf(role), agentOf(role)));
        };
    }

    static SessionHeader guessHeader(FileRole role) {
        return SessionHeader.of(sessionOf(role), agentOf(role).replaceFirst("^agent-", ""));
    }

    static SessionHeader header(FileRole role, SeekableByteChannel file) throws IOException {
        SessionHeader guess = guessHeader(role);
        if (!role.isReadable()) {
            Parser record = new JsonFileParser(
                    JsonFileParser.Form.DOCUMENT,
                    (field, state, turns) -> state.session(field.text("cliSessionId")),
                    () -> new ParseState("", ""));
            return SessionHeader.read(record, file, guess, folder -> true);
        }
        String slug = Text.head(role.projectKey(), LONGEST_SLUG);
        // The rows of a branch name its origin, so the file's name is what counts.
        return SessionHeader.read(
                        parser(role),
                        file,
                        guess,
                        folder -> !guess.parent().isEmpty() || slug.equals(Text.head(slugOf(folder), LONGEST_SLUG)))
                .named(guess.id());
    }

    /** The name of a project's folder under {@code projects/}. A very long one ends in a hash. */
    static String slugOf(String folder) {
        String slug =
                folder.replaceAll("[^A-Za-z0-9\\x{10000}-\\x{10FFFF}]", "-").replaceAll("[^A-Za-z0-9-]", "--");
        return slug.length() <= LONGEST_SLUG
                ? slug
                : slug.substring(0, LONGEST_SLUG) + "-"
                        + Long.toString(Math.abs((long) folder.hashCode()), Character.MAX_RADIX);
    }

    private static String sessionOf(FileRole role) {
        return role.conversation().isEmpty() ? role.stem() : role.conversation();
    }

    private static String agentOf(FileRole role) {
        return role.stem().startsWith("agent-") ? role.stem() : "";
    }
}
