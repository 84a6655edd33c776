package pibmo.recall.doctor;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.root.Release;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.ShellWord;
import pibmo.recall.installer.Installation;
import pibmo.recall.installer.InstalledProgram;
import pibmo.recall.installer.schedule.Scheduler;
import pibmo.recall.installer.schedule.SchedulerKind;

/** Checks whether the unit is there and will fire, and whether what it starts is there and syncs the right root. */
record ScheduleChecks(Host host, Path launcher, Optional<Installation> installation, Remedies remedies) {
    /**
     * The findings.
     *
     * @param trigger the command that makes a run now, through the scheduler if that can; absent if the schedule is broken
     */
    record Result(List<Finding> findings, Optional<String> trigger) {}

    /** Takes the root that a command without flags would write to, if there is one. */
    Result run(Optional<Path> flaglessRoot) {
        Optional<Scheduler> scheduler =
                installation.flatMap(found -> found.scheduler().on(host));
        if (scheduler.isEmpty()) {
            return new Result(unscheduled(), Optional.empty());
        }
        Installation installed = installation.orElseThrow();
        Scheduler.State state = scheduler.get().state();
        List<Finding> findings = new ArrayList<>(List.of(schedule(installed, scheduler.get(), state), program()));
        if (!(state instanceof Scheduler.State.Off)) {
            findings.add(scheduledRoot(scheduler.get(), installed, flaglessRoot));
        }
        boolean works = findings.stream().noneMatch(finding -> finding.verdict() == Finding.Verdict.FAIL);
        String byHand = remedies.sync() + "  # shows any error; this check clears at the scheduler's next run";
        Optional<String> start = scheduler.get().startCommand().map(ShellWord::join);
        boolean ours = works && Links.same(installed.root(), remedies.root().folder());
        return new Result(findings, Optional.of(start.orElse(byHand)).filter(command -> ours));
    }

    private List<Finding> unscheduled() {
        if (installation.isEmpty()) {
            return List.of(Finding.warn(
                    "schedule", "Recall is not installed, so nothing syncs by itself", remedies.install()));
        }
        Finding schedule = installation.get().scheduler() == SchedulerKind.NONE
                ? Finding.warn(
                        "schedule",
                        "Recall was installed without a schedule",
                        remedies.recall("install", "--scheduler", "auto"))
                : Finding.fail(
                        "schedule",
                        "nothing runs the sync: neither systemd, launchd nor cron could be used at the install",
                        remedies.install() + "  # once cron is installed");
        return List.of(schedule, program());
    }

    private Finding schedule(Installation installed, Scheduler scheduler, Scheduler.State state) {
        if (state instanceof Scheduler.State.Off off) {
            return Finding.fail("schedule", off.reason(), off.command().orElseGet(remedies::install));
        }
        if (!scheduler.isUnedited(installed.job(host))) {
            return Finding.warn(
                    "schedule",
                    "the scheduler's entry is not as install wrote it, so it may not run every " + installed.every(),
                    remedies.install());
        }
        if (state instanceof Scheduler.State.Unsure unsure) {
            return Finding.warn("schedule", unsure.reason(), unsure.remedy());
        }
        return Finding.ok("schedule", installed.scheduler().id() + " runs the sync every " + installed.every());
    }

    private Finding program() {
        InstalledProgram program = InstalledProgram.of(host);
        Optional<String> flaw = program.flaw();
        if (flaw.isPresent()) {
            boolean needsAnotherCopy = Links.contains(program.folder(), launcher) && !program.canMendItself();
            String again = Finding.byHand(
                    "A damaged copy cannot mend itself. Run \"bash install.sh\" from the checkout or the tarball, or /usr/bin/recall install.");
            return Finding.fail(
                    "program", "the installed program " + flaw.get(), needsAnotherCopy ? again : remedies.install());
        }
        return program.version().equals(Release.VERSION)
                ? Finding.ok("program", program.launcher() + " is whole, and has its own Java")
                : Finding.warn(
                        "program",
                        "the installed program is version " + program.version() + ", and this one is "
                                + Release.VERSION,
                        remedies.install());
    }

    private Finding scheduledRoot(Scheduler scheduler, Installation installed, Optional<Path> flaglessRoot) {
        String id = "schedule_root";
        if (!scheduler.jobHolds(installed.job(host).launcher().toString(), "sync")
                || !scheduler.jobHolds("--root", installed.root().toString())) {
            return Finding.fail(
                    id,
                    "the scheduler no longer runs the installed program on " + installed.root(),
                    remedies.install());
        }
        if (flaglessRoot.filter(root -> Links.same(root, installed.root())).isEmpty()) {
            boolean byVariable = host.variable("RECALL_HOME").isPresent();
            return Finding.fail(
                    id,
                    "the schedule syncs " + installed.root() + ", but commands without --root "
                            + flaglessRoot.map(root -> "use " + root).orElse("find no archive")
                            + (byVariable ? ", from RECALL_HOME" : ""),
                    byVariable
                            ? "unset RECALL_HOME  # and take it out of your shell's profile"
                            : new Remedies(remedies.program(), new Root(installed.root())).install());
        }
        return Links.same(installed.root(), remedies.root().folder())
                ? Finding.ok(id, "the schedule and commands without --root use the same archive")
                : Finding.warn(
                        id,
                        "the schedule syncs " + installed.root() + ", not this archive",
                        Finding.byHand("Only if this archive should take its place: " + remedies.install()));
    }
}
