package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.Comparator;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.doctor.Diagnosis;
import pibmo.recall.doctor.Finding;
import pibmo.recall.host.Host;

/** Renders what the doctor finds, and each machine's heartbeat. */
public final class HealthView {

    private HealthView() {}

    public static Element of(Host host, Diagnosis diagnosis) {
        long failed = diagnosis.count(Finding.Verdict.FAIL);
        long warned = diagnosis.count(Finding.Verdict.WARN);
        Finding.Verdict verdict =
                failed > 0 ? Finding.Verdict.FAIL : warned > 0 ? Finding.Verdict.WARN : Finding.Verdict.OK;
        String words = (failed > 0 ? "Unhealthy: " + Formats.count(failed, "failed check") : "Healthy")
                + (warned > 0 ? ", with " + Formats.count(warned, "warning") : "");
        Stream<Finding> troubles = diagnosis.findings().stream()
                .filter(finding -> finding.verdict() != Finding.Verdict.OK)
                .sorted(Comparator.comparing(Finding::verdict).reversed());
        Stream<Finding> passed =
                diagnosis.findings().stream().filter(finding -> finding.verdict() == Finding.Verdict.OK);
        return tag(
                "div",
                tag("p.verdict." + verdict.id(), words),
                tag(
                        "ul.machines",
                        diagnosis.fleet().stream()
                                .flatMap(fleet -> fleet.machines().stream())
                                .map(machine -> tag(
                                        "li",
                                        tag("strong", machine.name()),
                                        tag("span", machine.words(host.clock()))))),
                tag("ul.checks", troubles.map(HealthView::finding)),
                tag(
                        "details.passed",
                        tag("summary", Formats.count(diagnosis.count(Finding.Verdict.OK), "check") + " passed"),
                        tag("ul.checks", passed.map(HealthView::finding))));
    }

    private static Element finding(Finding finding) {
        Element item = tag("li." + finding.verdict().id(), tag("strong", finding.id()), tag("span", finding.message()));
        finding.remedy()
                .ifPresent(remedy -> item.appendChild(
                        remedy.startsWith("# ") ? tag("p", remedy.substring(2)) : Html.command(remedy)));
        return item;
    }
}
