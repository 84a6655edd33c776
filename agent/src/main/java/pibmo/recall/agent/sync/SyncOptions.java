package pibmo.recall.agent.sync;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.root.Config;

/**
 * Holds what the user asked of a run.
 *
 * @param schedule the interval of the scheduler that started it, if one did
 * @param machine the name for a new root's subtree
 * @param exclusions to add to the root's own before anything is read
 * @param predecessor the settings of the root that a new one succeeds
 * @param patience how long to wait for another run
 */
public record SyncOptions(
        boolean dryRun,
        boolean rescan,
        boolean force,
        Optional<Duration> schedule,
        Optional<String> machine,
        List<String> exclusions,
        Optional<Config> predecessor,
        Duration patience) {}
