package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.Optional;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.doctor.Diagnosis;
import pibmo.recall.doctor.Finding;
import pibmo.recall.doctor.Remedy;
import pibmo.recall.host.Host;

/** Renders what the doctor finds, and each machine's heartbeat. */
public final class HealthView {

    private HealthView() {}

    public static Element of(Host host, Diagnosis diagnosis) {
        Finding.Verdict verdict =
                diagnosis.problems().stream().map(Finding::verdict).findFirst().orElse(Finding.Verdict.OK);
        return tag(
                "div",
                tag("p.verdict." + verdict.id(), diagnosis.summary()),
                tag(
                        "ul.machines",
                        diagnosis.fleet().stream()
                                .flatMap(fleet -> fleet.machines().stream())
                                .map(machine -> tag(
                                        "li",
                                        tag("strong", machine.name()),
                                        tag("span", machine.words(host.clock()))))),
                tag("ul.checks", diagnosis.problems().stream().map(HealthView::finding)),
                tag(
                        "details.passed",
                        tag("summary", Formats.count(diagnosis.count(Finding.Verdict.OK), "check") + " passed"),
                        tag("ul.checks", diagnosis.passed().stream().map(HealthView::finding))));
    }

    private static Element finding(Finding finding) {
        Element item = tag("li." + finding.verdict().id(), tag("strong", finding.id()), tag("span", finding.message()));
        Optional<Remedy> remedy = finding.remedy().map(Remedy::of);
        remedy.map(Remedy::command)
                .filter(command -> !command.isEmpty())
                .map(Html::command)
                .ifPresent(item::appendChild);
        remedy.map(Remedy::note)
                .filter(note -> !note.isEmpty())
                .ifPresent(note -> item.appendChild(tag("p", States.sentence(note))));
        return item;
    }
}
