package pibmo.recall.cli.archive;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.doctor.Diagnosis;
import pibmo.recall.doctor.Doctor;
import pibmo.recall.doctor.Finding;
import pibmo.recall.doctor.Finding.Verdict;
import pibmo.recall.doctor.Remedy;
import pibmo.recall.installer.process.ThisProgram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the doctor's checks, and prints each finding with its remedy. */
@Command(
        name = "doctor",
        description = "Check that conversations are being kept. Gives the remedy for what is wrong. Only reads.",
        footer = {
            "",
            "Examples:",
            "  recall doctor",
            "  recall doctor --verbose   also list the checks that passed",
            "",
            "Exits 1 if any check fails. Warnings alone exit 0."
        })
public final class DoctorCommand extends Subcommand {
    @Option(
            names = "--replica",
            paramLabel = "DIR",
            description = "Also check a further copy of the destination. May be repeated.")
    private List<String> replicas = new ArrayList<>();

    @Override
    protected int run(Invocation invocation) {
        JsonObject document = invocation
                .document()
                .put("healthy", false)
                .put("checks", List.of())
                .put("machines", List.of());
        Diagnosis diagnosis = Doctor.examine(
                invocation.host(),
                ThisProgram.launcher(),
                invocation.rootFlag(),
                replicas.stream().map(invocation.host()::path).toList());
        Clock clock = invocation.host().clock();
        diagnosis.fleet().ifPresent(fleet -> fleet.addTo(document, clock));
        document.put("healthy", diagnosis.isHealthy())
                .put(
                        "checks",
                        diagnosis.findings().stream().map(Finding::toJson).toList())
                .put(
                        "replicas",
                        diagnosis.replicas().stream()
                                .map(replica -> replica.toJson(clock))
                                .toList());
        diagnosis
                .choice()
                .ifPresent(choice -> document.put("root", choice.root().folder())
                        .put("root_source", choice.arm().id()));

        print(invocation, diagnosis);
        return diagnosis.isHealthy() ? ExitCode.DONE : ExitCode.FAILED;
    }

    private static void print(Invocation invocation, Diagnosis diagnosis) {
        List<Finding> shown = new ArrayList<>(diagnosis.problems());
        if (invocation.verbose()) {
            shown.addAll(diagnosis.passed());
        }
        int width =
                shown.stream().mapToInt(finding -> finding.id().length()).max().orElse(1);
        for (Finding finding : shown) {
            String verdict =
                    finding.verdict() == Verdict.OK ? "ok" : finding.verdict().name();
            invocation.print(
                    String.format(Locale.ROOT, "%-5s %-" + width + "s  %s", verdict, finding.id(), finding.message()));
            finding.remedy()
                    .ifPresent(remedy -> Remedy.of(remedy).lines().forEach(line -> invocation.print("      " + line)));
        }
        if (!shown.isEmpty()) {
            invocation.print("");
        }
        int passed = diagnosis.passed().size();
        invocation.print(diagnosis.summary() + "."
                + (passed == 0
                        ? ""
                        : " " + Formats.count(passed, "check") + " passed"
                                + (invocation.verbose() ? "." : ", which --verbose lists.")));
    }
}
