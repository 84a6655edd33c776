package pibmo.recall.cli.setup;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Report;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.cli.archive.ConsolidationStep;
import pibmo.recall.cli.archive.SyncDisplay;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.host.Failure;
import pibmo.recall.installer.InstallDisplay;
import pibmo.recall.installer.Installation;
import pibmo.recall.installer.schedule.Scheduler;

/** Prints the stages of an install, and asks before a new archive is made. */
record TerminalInstallDisplay(Invocation invocation, Root root) implements InstallDisplay {
    @Override
    public void describeDestination(Path folder) {
        new ConsolidationStep(invocation, root, folder).describe();
    }

    @Override
    public void describeSchedule(Installation plan, List<Scheduler.Unit> units) {
        new ScheduleReport(invocation, plan).describe(units);
    }

    @Override
    public void showDryRun(SyncOptions dryRun, Installation plan, List<Scheduler.Unit> units) {
        InstallPreview.show(invocation, root, dryRun);
        new ScheduleReport(invocation, plan).printUnits(units);
    }

    @Override
    public void confirm(SyncOptions dryRun) {
        InstallPreview.show(invocation, root, dryRun);
        invocation.print(
                "Nothing can be taken out of the archive later. To keep something out, install with --exclude.");
        if (!isYes(invocation.terminal().ask("Go on? [Y/n]").orElse("no"))) {
            throw declined();
        }
    }

    @Override
    public void placingProgram() {
        invocation.terminal().note("Installing the program, with a Java of its own...");
    }

    @Override
    public void tell(String sentence) {
        invocation.print(sentence);
    }

    @Override
    public Report sync(SyncOptions options) {
        Report report = SyncDisplay.show(invocation, root, options);
        invocation
                .document()
                .put("machine", report.machine())
                .put("sync", report.run().addTo(new JsonObject()));
        return report;
    }

    @Override
    public List<Problem> consolidate(Path folder, SyncOptions options) {
        return new ConsolidationStep(invocation, root, folder).run(options);
    }

    @Override
    public void prove(Installation plan, Optional<Scheduler> chosen, boolean canProve, Instant scheduled) {
        new ScheduleReport(invocation, plan).prove(chosen, canProve, scheduled);
    }

    static boolean isYes(String answer) {
        return List.of("", "y", "yes").contains(answer.toLowerCase(Locale.ROOT));
    }

    static Failure declined() {
        return Failure.declined("not installed; nothing was written.");
    }
}
