package pibmo.recall.doctor;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.RootChoice;

/**
 * All that the doctor found.
 *
 * @param choice absent if no root could be settled on
 */
public record Diagnosis(Optional<RootChoice> choice, List<Finding> findings, List<Machine> machines) {
    /** A subtree of the root, with the age of its last full sync if it has had one. */
    public record Machine(String name, Optional<Duration> heartbeatAge) {
        public JsonObject toJson() {
            return new JsonObject()
                    .put("name", name)
                    .put(
                            "heartbeat_age_seconds",
                            heartbeatAge.map(Duration::toSeconds).orElse(null));
        }
    }

    public long count(Finding.Verdict verdict) {
        return findings.stream().filter(finding -> finding.verdict() == verdict).count();
    }

    public boolean isHealthy() {
        return count(Finding.Verdict.FAIL) == 0;
    }
}
