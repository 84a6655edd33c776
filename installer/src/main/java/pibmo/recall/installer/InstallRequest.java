package pibmo.recall.installer;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.installer.schedule.SchedulerKind;

/**
 * Holds what the user asked of {@code install}. What is empty keeps its value from the last install.
 *
 * @param stopConsolidating whether to drop the destination of the last install
 * @param stopPacking whether to drop the packing of the last install
 * @param asks whether the user is to confirm a new archive
 * @param sync the options for the first sync, which also tell whether all this is a dry run
 */
public record InstallRequest(
        Root root,
        Optional<Path> destination,
        boolean stopConsolidating,
        Optional<Duration> packAfter,
        boolean stopPacking,
        Optional<Duration> every,
        Optional<SchedulerKind> scheduler,
        boolean asks,
        SyncOptions sync) {}
