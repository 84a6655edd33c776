package pibmo.recall.history.restore;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.api.Client;

/**
 * Reports what became of one conversation, or of a file that belongs to none.
 *
 * @param id empty for such a file
 * @param resume a line for a shell, or empty
 * @param notes what else the user should know
 */
public record Restored(
        String id, Client client, String machine, List<Outcome> files, String resume, List<String> notes) {
    public enum Fate {
        RESTORED,
        /** The client has it already. */
        PRESENT,
        /** Something else is in its place. */
        LEFT,
        FAILED;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        public boolean isFine() {
            return this == RESTORED || this == PRESENT;
        }
    }

    /** The message is empty where the fate says it all. */
    public record Outcome(Path path, Fate fate, String message) {
        public JsonObject toJson() {
            return new JsonObject()
                    .put("path", NameBytes.textOf(path))
                    .put("outcome", fate.id())
                    .put("message", message.isEmpty() ? null : message);
        }
    }

    public long count(Fate fate) {
        return files.stream().filter(file -> file.fate() == fate).count();
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("session_id", id)
                .put("client", client.id())
                .put("machine", machine)
                .put("resume", resume.isEmpty() ? null : resume)
                .put("notes", notes);
    }
}
