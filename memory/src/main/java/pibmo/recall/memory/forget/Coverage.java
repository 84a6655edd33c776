package pibmo.recall.memory.forget;

import java.nio.file.Path;
import java.util.List;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.forgotten.Forgetting;
import pibmo.recall.agent.json.JsonObject;

/**
 * Shows what a request to forget covers, before it is recorded.
 *
 * @param lines what it covers, for people
 * @param paths every copy of the stored files whose removal would be rid of it
 * @param shared every copy of the stored files that have some of it among other conversations' text
 * @param sources the clients' own files that had it, each with its machine
 */
public record Coverage(
        Forgetting request, List<String> lines, List<Path> paths, List<Path> shared, List<String> sources) {
    public JsonObject addTo(JsonObject json) {
        return json.put("covers", lines)
                .put("paths", paths.stream().map(NameBytes::textOf).toList())
                .put("shared_paths", shared.stream().map(NameBytes::textOf).toList())
                .put("client_files", sources);
    }
}
