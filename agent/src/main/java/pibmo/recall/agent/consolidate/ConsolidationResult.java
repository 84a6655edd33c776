package pibmo.recall.agent.consolidate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;

/**
 * Reports what a consolidation did.
 *
 * @param files those that were sent, whole or in part
 * @param setAside those that had been altered at the destination
 */
public record ConsolidationResult(long files, long setAside, long bytes, List<String> warnings, List<Problem> errors) {
    public static ConsolidationResult failed(Path destination, String message) {
        return new ConsolidationResult(0, 0, 0, List.of(), List.of(new Problem(destination.toString(), message)));
    }

    public static ConsolidationResult fromJson(JsonObject json) throws JsonException {
        List<Problem> errors = new ArrayList<>();
        for (JsonObject error : json.objects("errors")) {
            errors.add(Problem.fromJson(error));
        }
        return new ConsolidationResult(
                json.number("sent"),
                json.number("set_aside"),
                json.number("bytes_written"),
                json.texts("warnings"),
                errors);
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("ok", errors.isEmpty())
                .put("sent", files)
                .put("set_aside", setAside)
                .put("bytes_written", bytes)
                .put("warnings", warnings)
                .put("errors", errors.stream().map(Problem::toJson).toList());
    }
}
