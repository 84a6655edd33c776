package pibmo.recall.installer;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.sync.Report;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.installer.schedule.Scheduler;

/** Shows the user each stage of an {@link InstallSequence}, and runs those that have a progress display. */
public interface InstallDisplay {
    /** Describes the consolidated root, and fails if it overlaps the archive or a source. */
    void describeDestination(Path folder);

    void describeSchedule(Installation plan, List<Scheduler.Unit> units);

    /** Shows what an install would write. */
    void showDryRun(SyncOptions dryRun, Installation plan, List<Scheduler.Unit> units);

    /** Shows what the first sync would keep, and fails unless the user agrees. */
    void confirm(SyncOptions dryRun);

    void placingProgram();

    /** Says what has been done, or what the user should know of it. */
    void tell(String sentence);

    Report sync(SyncOptions options);

    /** Consolidates, and returns the errors. */
    List<Problem> consolidate(Path folder, SyncOptions options);

    /**
     * Reports the schedule, and fails if a trial run does.
     *
     * @param canProve whether a trial run can be expected to succeed
     * @param scheduled the moment before the schedule was put in place
     */
    void prove(Installation plan, Optional<Scheduler> chosen, boolean canProve, Instant scheduled);
}
