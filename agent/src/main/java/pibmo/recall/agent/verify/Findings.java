package pibmo.recall.agent.verify;

import java.util.List;
import pibmo.recall.agent.json.JsonObject;

/**
 * Holds the result of a verification.
 *
 * @param removed the forgotten files that the user has removed
 * @param problems those that remain
 */
public record Findings(
        List<String> machines, long files, long bytes, long removed, List<Flaw> problems, List<Flaw> repaired) {
    /** Whether every byte that the ledgers record is here. */
    public boolean isOk() {
        return problems.stream().noneMatch(flaw -> flaw.kind().lacksBytes());
    }

    public JsonObject addTo(JsonObject json) {
        return json.put("ok", isOk())
                .put("files", files)
                .put("bytes", bytes)
                .put("removed", removed)
                .put("machines", machines)
                .put("problems", problems.stream().map(Flaw::toJson).toList())
                .put("repaired", repaired.stream().map(Flaw::toJson).toList());
    }
}
