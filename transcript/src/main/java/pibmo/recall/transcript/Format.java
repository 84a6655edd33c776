package pibmo.recall.transcript;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of file that hold something to read, in the order in which copies of a turn should be met. */
@SuppressWarnings("ImmutableEnumChecker") // A Pattern is immutable.
public enum Format {
    /** Names the folder of a Gemini project. */
    PROJECT_ROOT("gemini", "(?:tmp|history)/([^/]+)/\\.project_root"),
    CLAUDE(
            "claude",
            "projects/([^/]+)/(?!memory/)(?!.*/(?:model-calls|tool-results)/)(?!.*agent-acompact).*\\.jsonl(?:\\.superseded[^/]*)?"),
    CODEX("codex", "()(?:archived_)?sessions/(?:.*/)?rollout-[^/]*\\.json(?:l|l\\.zst)?"),
    GEMINI("gemini", "tmp/([^/]+)/chats/.*\\.jsonl?(?:\\.unreadable[^/]*)?"),
    ANTIGRAVITY_FULL("gemini", "()antigravity[^/]*/brain/[^/]+/\\.system_generated/logs/transcript_full\\.jsonl"),
    ANTIGRAVITY("gemini", "()antigravity[^/]*/brain/[^/]+/\\.system_generated/logs/transcript\\.jsonl"),
    TOOL_RESULT("claude", "projects/([^/]+)/[^/]+/tool-results/.*(?<!\\.png|\\.jpg|\\.jpeg|\\.pdf|\\.bin)"),
    MEMORY(
            "",
            "(?:(?:projects|tmp)/([^/]+)/memory/.*|memories/.*|antigravity[^/]*/knowledge/.*|CLAUDE|AGENTS|GEMINI)\\.md"),
    /** Lists of typed prompts and titles, which may be all that is left of a conversation. */
    PROMPTS("", "(?:antigravity[^/]*/)?(?:history|session_index)\\.jsonl|tmp/([^/]+)/logs\\.json"),
    /** A Gemini chat that was saved under a tag, mostly a copy of another. */
    CHECKPOINT("gemini", "tmp/([^/]+)/checkpoint-[^/]*\\.json");

    private static final Pattern DESKTOP_SESSION = Pattern.compile("^[^/]+/[^/]+/(?:agent/)?local_[^/]+/\\.claude/");

    private final String client;
    private final Pattern paths;

    Format(String client, String paths) {
        this.client = client;
        this.paths = Pattern.compile(paths, Pattern.DOTALL);
    }

    /** Takes a file's path in its source. */
    public static Optional<Format> of(String client, String path) {
        for (Format format : values()) {
            if ((format.client.isEmpty() || format.client.equals(client))
                    && format.paths.matcher(inClientFolder(path)).matches()) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    /** The path without the folders that lead to a Claude Desktop session's own {@code .claude}. */
    public static String inClientFolder(String path) {
        return path.contains("/.claude/") ? DESKTOP_SESSION.matcher(path).replaceFirst("") : path;
    }

    /** Whether it is a conversation's own file, without which its client no longer has the conversation. */
    public boolean isTranscript() {
        return compareTo(CLAUDE) >= 0 && compareTo(ANTIGRAVITY) <= 0;
    }

    /** The name that the client made of the project's folder, or empty. */
    public String projectKey(String path) {
        Matcher parts = paths.matcher(inClientFolder(path));
        return parts.matches() ? Objects.toString(parts.group(1), "") : "";
    }
}
