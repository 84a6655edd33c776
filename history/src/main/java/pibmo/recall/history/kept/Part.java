package pibmo.recall.history.kept;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.transcript.Format;

/**
 * What a file is to a conversation, by its path alone.
 *
 * @param conversation its id, or empty where only the file's content tells
 * @param identity the same for a file wherever its client has moved it, and whether or not it is compressed
 * @param main whether the client resumes from it, as opposed to a subagent's file or a tool's output
 */
public record Part(String conversation, String identity, boolean main) {
    private static final String UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

    private record Shape(Client client, boolean main, Pattern path) {
        Shape(Client client, boolean main, String path) {
            this(client, main, Pattern.compile(path, Pattern.DOTALL));
        }
    }

    private static final List<Shape> SHAPES = List.of(
            new Shape(
                    Clients.named("claude").orElseThrow(),
                    false,
                    "projects/[^/]+/(?<identity>(?<id>)agent-[^/]+\\.jsonl)"),
            new Shape(Clients.named("claude").orElseThrow(), true, "projects/[^/]+/(?<identity>(?<id>[^/.]+)\\.jsonl)"),
            new Shape(
                    Clients.named("claude").orElseThrow(),
                    false,
                    "projects/[^/]+/(?!memory/)(?<identity>(?<id>[^/]+)/.+)"),
            new Shape(
                    Clients.named("claude").orElseThrow(),
                    false,
                    "(?<identity>(?:file-history|tasks|todos)/(?<id>" + UUID + ").+)"),
            new Shape(
                    Clients.named("codex").orElseThrow(),
                    true,
                    "(?:archived_)?sessions/(?:.*/)?(?<identity>rollout-[^/]*?(?<id>" + UUID
                            + ")[^/.]*)\\.json(?:l|l\\.zst)?"),
            new Shape(
                    Clients.named("codex").orElseThrow(),
                    true,
                    "(?:archived_)?sessions/(?:.*/)?(?<identity>(?<id>rollout-[^/.]*))\\.json(?:l|l\\.zst)?"),
            new Shape(
                    Clients.named("gemini").orElseThrow(),
                    true,
                    "tmp/[^/]+/chats/(?<identity>(?<id>)session-[^/]+)\\.jsonl?"),
            new Shape(
                    Clients.named("gemini").orElseThrow(),
                    false,
                    "tmp/[^/]+/(?<identity>(?:chats/|tool-outputs/session-)(?<id>[^/]+)/.+)"),
            new Shape(Clients.named("gemini").orElseThrow(), false, "tmp/[^/]+/(?<identity>(?<id>" + UUID + ")/.+)"),
            new Shape(
                    Clients.named("gemini").orElseThrow(),
                    true,
                    "(?<identity>antigravity[^/]*/conversations/(?<id>[^/.]+)\\.(?:db|pb))"),
            new Shape(
                    Clients.named("gemini").orElseThrow(),
                    false,
                    "(?<identity>antigravity[^/]*/(?:conversations|implicit|brain)/(?<id>[^/.]+)[/.].+)"));

    public static Optional<Part> of(Client client, String path) {
        for (Shape shape : SHAPES) {
            Matcher match = shape.path().matcher(Format.inClientFolder(path));
            if (shape.client() == client && match.matches()) {
                return Optional.of(new Part(match.group("id"), match.group("identity"), shape.main()));
            }
        }
        return Optional.empty();
    }

    /** Takes a Codex rollout's path. A {@code history_base} names the rollout by this. */
    public static String rolloutId(String path) {
        return path.replaceFirst("(?s).*(" + UUID + ").*", "$1");
    }

    /** The folders of a client in which files move about. */
    public static List<String> foldersOf(Client client) {
        return switch (client.id()) {
            case "claude" -> List.of("projects");
            case "codex" -> List.of("sessions", "archived_sessions");
            default -> List.of("tmp");
        };
    }
}
