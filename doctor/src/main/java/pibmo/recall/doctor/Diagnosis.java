package pibmo.recall.doctor;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.report.Fleet;
import pibmo.recall.agent.report.Formats;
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

    /** The failures, and then the warnings. */
    public List<Finding> problems() {
        return findings.stream()
                .filter(finding -> finding.verdict() != Finding.Verdict.OK)
                .sorted(Comparator.comparing(Finding::verdict).reversed())
                .toList();
    }

    public List<Finding> passed() {
        return findings.stream()
                .filter(finding -> finding.verdict() == Finding.Verdict.OK)
                .toList();
    }

    /** Such as "Healthy, with 2 warnings". */
    public String summary() {
        long warned = count(Finding.Verdict.WARN);
        return (isHealthy() ? "Healthy" : "Unhealthy: " + Formats.count(count(Finding.Verdict.FAIL), "failed check"))
                + (warned > 0 ? ", with " + Formats.count(warned, "warning") : "");
    }

    public boolean isHealthy() {
        return count(Finding.Verdict.FAIL) == 0;
    }
}
