package pibmo.recall.history.digest;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.read.Prompts;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.transcript.Text;

/**
 * Holds what was done in one project. Every list is in the order of time, but {@code files}, which has the most edited first.
 *
 * @param folder the project's main one, or empty
 * @param unasked the conversations in which no user spoke, such as reviews
 */
public record ProjectWork(
        String folder,
        List<Asked> conversations,
        long unasked,
        List<Committed> commits,
        List<Changed> files,
        List<Open> open) {
    /** A conversation, with the user's requests for work within the time. */
    public record Asked(Conversation conversation, List<Prompts.Prompt> requests) {}

    /** A commit by the start of its hash, which is empty if git did not print it. */
    public record Committed(String hash, String subject, Instant time, String ref) {}

    /** A file by its path in the project, with the ref of its last edit. */
    public record Changed(String path, long edits, String ref) {}

    /** A todo, a command that still failed, or a request that got no final reply. */
    public record Open(Kind kind, String text, String ref) {
        /** What is open about it. */
        public enum Kind {
            TODO,
            FAILING,
            INTERRUPTED
        }
    }

    public String name() {
        return folder.isEmpty() ? "No project" : Chunk.lastNameOf(folder);
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("project", folder.isEmpty() ? null : folder)
                .put(
                        "conversations",
                        conversations.stream().map(ProjectWork::toJson).toList())
                .put("unasked_conversations", unasked)
                .put(
                        "commits",
                        commits.stream()
                                .map(commit -> new JsonObject()
                                        .put("commit", commit.hash.isEmpty() ? null : commit.hash)
                                        .put("subject", commit.subject)
                                        .put("time", commit.time)
                                        .put("ref", commit.ref))
                                .toList())
                .put(
                        "files",
                        files.stream()
                                .map(file -> new JsonObject()
                                        .put("path", file.path)
                                        .put("edits", file.edits)
                                        .put("ref", file.ref))
                                .toList())
                .put(
                        "open_todos",
                        open.stream()
                                .map(item -> new JsonObject()
                                        .put("kind", item.kind.name().toLowerCase(Locale.ROOT))
                                        .put("text", item.text)
                                        .put("ref", item.ref))
                                .toList());
    }

    private static JsonObject toJson(Asked asked) {
        return asked.conversation
                .toJson()
                .put("ref", asked.requests.get(0).ref())
                .put(
                        "requests",
                        asked.requests.stream()
                                .map(request -> new JsonObject()
                                        .put("text", Text.line(request.text(), 200))
                                        .put("ref", request.ref()))
                                .toList());
    }
}
