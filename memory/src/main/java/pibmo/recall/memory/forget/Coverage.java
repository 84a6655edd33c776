package pibmo.recall.memory.forget;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgetting;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.stored.Form;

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

    /** With the plain paths of the files in this subtree that forgetting has unpacked. */
    public Coverage afterUnpacking(Subtree own) {
        UnaryOperator<List<Path>> follow = places -> places.stream()
                .map(place -> place.startsWith(own.packed()) && Files.notExists(place)
                        ? Form.packedAt(RelativePath.between(own.folder(), place))
                                .map(own::locate)
                                .orElse(place)
                        : place)
                .distinct()
                .toList();
        return new Coverage(request, lines, follow.apply(paths), follow.apply(shared), sources);
    }
}
