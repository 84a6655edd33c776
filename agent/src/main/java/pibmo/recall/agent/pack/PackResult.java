package pibmo.recall.agent.pack;

import java.util.List;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.json.JsonObject;

/**
 * Reports what a run of packing or unpacking did.
 *
 * @param files those whose form it changed
 * @param freed the room that this gave back, which is negative for unpacking
 * @param finished false if its time ran out
 */
public record PackResult(long files, long freed, boolean finished, Footprint after, List<Problem> errors) {
    public JsonObject addTo(JsonObject json) {
        return after.addTo(json)
                .put("changed", files)
                .put("bytes_freed", freed)
                .put("finished", finished)
                .put("errors", errors.stream().map(Problem::toJson).toList());
    }
}
