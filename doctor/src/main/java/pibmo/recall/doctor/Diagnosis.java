package pibmo.recall.doctor;

import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.report.Fleet;
import pibmo.recall.agent.report.Overview;
import pibmo.recall.agent.root.RootChoice;

/**
 * Holds all that the doctor found.
 *
 * @param choice absent if no root could be settled on
 * @param fleet absent if the root could not be read
 */
public record Diagnosis(
        Optional<RootChoice> choice, List<Finding> findings, Optional<Fleet> fleet, List<Overview> replicas) {
    public long count(Finding.Verdict verdict) {
        return findings.stream().filter(finding -> finding.verdict() == verdict).count();
    }

    public boolean isHealthy() {
        return count(Finding.Verdict.FAIL) == 0;
    }
}
