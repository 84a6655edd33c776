package pibmo.recall.memory.vault;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.JsonObject;

/** Groups what the writing commands report, each with the format's JSON fields. */
public final class Written {
    private Written() {}

    /** Reports a page that was created or replaced. */
    public record Page(Path file, boolean created, String sha256, boolean indexChanged) {
        public JsonObject toJson() {
            return new JsonObject()
                    .put("action", created ? "created" : "updated")
                    .put("page", file)
                    .put("sha256", sha256)
                    .put("indexChanged", indexChanged);
        }
    }

    /** Reports a scratchpad entry. */
    public record Entry(Path file, Optional<String> agent) {
        public JsonObject toJson() {
            return new JsonObject()
                    .put("dailyLog", file)
                    .put("kind", "scratchpad")
                    .put("agent", agent.orElse(null));
        }
    }

    /** Reports the end of a session. */
    public record Session(Path file, int pages, Path index, Optional<String> agent) {
        public JsonObject toJson() {
            return new JsonObject()
                    .put("dailyLog", file)
                    .put("pagesWritten", pages)
                    .put("index", index)
                    .put("memorySaved", true)
                    .put("agent", agent.orElse(null));
        }
    }

    /**
     * Reports that the index is current.
     *
     * @param migrated the files that got their summary from the old index
     */
    public record Index(Path file, boolean rebuilt, List<String> migrated, int pages, String sha256) {
        public JsonObject toJson() {
            return new JsonObject()
                    .put("rebuilt", rebuilt)
                    .put("migratedSummaries", migrated)
                    .put("pageCount", pages)
                    .put("sha256", sha256);
        }
    }

    /** Reports a vault that was created, migrated or completed. */
    public record Setup(Path vault, boolean created, Index index, JsonObject state) {
        public JsonObject toJson() {
            return new JsonObject()
                    .put("operation", "init")
                    .put("created", created)
                    .put("vault", vault)
                    .put("index", index.file())
                    .put("indexRefresh", index.toJson())
                    // Recall installs no code and no instructions in a repository.
                    .put("agentAdapters", new JsonObject())
                    .put("state", state);
        }
    }
}
