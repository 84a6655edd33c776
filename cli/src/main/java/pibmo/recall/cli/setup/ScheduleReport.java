package pibmo.recall.cli.setup;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.doctor.Remedy;
import pibmo.recall.host.Failure;
import pibmo.recall.host.ShellWord;
import pibmo.recall.installer.Installation;
import pibmo.recall.installer.InstalledProgram;
import pibmo.recall.installer.ScheduleTrial;
import pibmo.recall.installer.schedule.Scheduler;
import pibmo.recall.installer.schedule.SchedulerKind;

/** Prints what {@code install} says about a schedule: as it would be, or once it is in place. */
record ScheduleReport(Invocation invocation, Installation plan) {
    private static final Duration PROOF_PATIENCE = Duration.ofMinutes(5);

    /** Takes the moment before the schedule was put in place. */
    void prove(Optional<Scheduler> chosen, boolean canProve, Instant scheduled) {
        if (chosen.isEmpty()) {
            invocation
                    .terminal()
                    .warning(
                            plan.scheduler() == SchedulerKind.NONE
                                    ? "nothing is scheduled. Have your own scheduler run: "
                                            + ShellWord.join(
                                                    plan.job(invocation.host()).command())
                                    : "NOTHING IS SCHEDULED, since neither systemd, launchd nor cron can be used here. Install cron and run"
                                            + " \"recall install\" again; until then, only \"recall sync\" keeps what is new.");
            return;
        }
        invocation.print(
                "Scheduled every " + plan.every() + " with " + plan.scheduler().id() + ".");
        plan.packAfter()
                .ifPresent(age -> invocation.print(
                        "  Those runs also pack the files that have not changed for " + Formats.span(age) + "."));
        chosen.get().notes().forEach(note -> invocation.print("  " + note));
        if (chosen.get().state() instanceof Scheduler.State.Unsure unsure) {
            invocation
                    .terminal()
                    .warning(unsure.reason() + ". "
                            + String.join(" ", Remedy.of(unsure.remedy()).lines()));
        }
        Optional<List<String>> start = chosen.get().startCommand().filter(command -> canProve);
        if (start.isEmpty()) {
            invocation.print(
                    "The schedule has not been tested. After its first run, \"recall doctor\" tells whether it works.");
            return;
        }
        invocation
                .terminal()
                .note("Testing the schedule: waiting for " + plan.scheduler().id() + " to run a sync...");
        new ScheduleTrial(invocation.host(), plan.job(invocation.host()), chosen.get(), scheduled)
                .attempt(PROOF_PATIENCE)
                .ifPresent(trouble -> {
                    // The program is installed, and this failure ends the command before its next steps.
                    NextSteps.warnIfNotOnPath(invocation);
                    throw new Failure(List.of(
                            "the schedule is in place, but the run that "
                                    + plan.scheduler().id() + " started did not succeed: " + trouble,
                            "Fix that, then try it again with: " + ShellWord.join(start.get())));
                });
        invocation.document().put("proved", true);
        invocation.print("The schedule works: " + plan.scheduler().id() + " started a test sync, and it finished.");
    }

    void describe(List<Scheduler.Unit> units) {
        invocation
                .document()
                .put("program", InstalledProgram.of(invocation.host()).launcher())
                .put("scheduler", plan.isScheduled() ? plan.scheduler().id() : SchedulerKind.NONE.id())
                .put("consolidate", plan.destination().orElse(null))
                .put(
                        "pack_after_seconds",
                        plan.packAfter().map(Duration::toSeconds).orElse(null))
                .put("interval_seconds", plan.every().length().toSeconds())
                .put(
                        "units",
                        units.stream()
                                .map(unit -> new JsonObject()
                                        .put("place", unit.place())
                                        .put("text", unit.text()))
                                .toList())
                .put("proved", false);
    }

    void printUnits(List<Scheduler.Unit> units) {
        invocation.print("The program would go to "
                + InstalledProgram.of(invocation.host()).folder());
        for (Scheduler.Unit unit : units) {
            invocation.print("");
            invocation.print("# " + unit.place());
            unit.text().lines().forEach(invocation::print);
        }
        if (units.isEmpty()) {
            invocation.print("Nothing would be scheduled. The line for a scheduler is: "
                    + ShellWord.join(plan.job(invocation.host()).command()));
        }
    }
}
