package pibmo.recall.history.blame;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.read.Prompts;
import pibmo.recall.transcript.Text;

/**
 * Says which conversations made a commit or a line.
 *
 * @param commit nothing for a line that is not committed
 * @param line the place and the masked text of the line that was asked about
 * @param authors the strongest first
 * @param guess where there is no author, a conversation that was only going on at the time
 */
public record Attribution(
        Optional<Commit> commit, Optional<SourceLine> line, List<Author> authors, Optional<Author> guess) {
    private static final int LONGEST_REQUEST = 300;

    /** A line of a file, such as {@code src/cart.js:12}. */
    public record SourceLine(String place, String text) {}

    /**
     * A conversation, and the turn that is the evidence.
     *
     * @param evidence a sentence without its subject, such as "ran the git commit that printed this hash"
     */
    public record Author(
            Conversation conversation, String ref, Instant time, String evidence, Optional<Prompts.Prompt> request) {
        /** The request on one line. */
        public Optional<String> asked() {
            return request.map(prompt -> Text.line(prompt.text(), LONGEST_REQUEST));
        }

        JsonObject toJson() {
            return new JsonObject()
                    .put("session_id", conversation.id())
                    .put("client", conversation.client())
                    .put("title", conversation.title())
                    .put("ref", ref)
                    .put("time", time)
                    .put("evidence", evidence)
                    .put("request", asked().orElse(null))
                    .put("request_ref", request.map(Prompts.Prompt::ref).orElse(null));
        }
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("commit", commit.map(Commit::hash).orElse(null))
                .put("subject", commit.map(Commit::subject).orElse(null))
                .put("time", commit.map(Commit::authored).orElse(null))
                .put("line", line.map(SourceLine::place).orElse(null))
                .put("conversations", authors.stream().map(Author::toJson).toList())
                .put("guess", guess.map(Author::toJson).orElse(null));
    }
}
