package pibmo.recall.memory.notes;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.JsonObject;

/**
 * Holds one note as the journal has it.
 *
 * @param project its repository's folder, or empty if it holds for every project
 * @param origin "cli", or "mcp:" and the name that the client gave
 * @param sources the refs that it rests on
 * @param replacedBy the ref of the note that supersedes it
 */
public record Note(
        String ref,
        String title,
        String text,
        List<String> tags,
        String project,
        String origin,
        Instant time,
        List<String> sources,
        Optional<String> replacedBy) {
    public static final String COMMAND_LINE = "cli";
    public static final String BY_AGENT = "mcp:";

    public boolean isByAgent() {
        return origin.startsWith(BY_AGENT);
    }

    public boolean isCurrent() {
        return replacedBy.isEmpty();
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("ref", ref)
                .put("title", title)
                .put("text", text)
                .put("tags", tags)
                .put("project", project.isEmpty() ? null : project)
                .put("origin", origin)
                .put("time", time)
                .put("sources", sources)
                .put("replaced_by", replacedBy.orElse(null));
    }
}
