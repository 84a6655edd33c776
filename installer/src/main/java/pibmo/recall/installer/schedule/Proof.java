package pibmo.recall.installer.schedule;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Host;
import pibmo.recall.host.Programs;
import pibmo.recall.installer.alarm.FailureStreak;

/** Shows that the schedule works, by one run that the scheduler itself starts. */
public final class Proof {
    private static final Duration POLL = Duration.ofMillis(200);

    private Proof() {}

    /** What went wrong, if the run did not reach its end within the wait. */
    public static Optional<String> attempt(Host host, Root root, List<String> startCommand, Duration patience) {
        Instant asked = host.clock().instant();
        Programs.Exit start = new Programs(host).run(startCommand, patience);
        // systemctl returns when the run is over, and launchctl at once.
        for (Duration waited = Duration.ZERO; waited.compareTo(patience) < 0; waited = waited.plus(POLL)) {
            Optional<FailureStreak> streak = FailureStreak.read(host, root)
                    .filter(found -> !found.latest().isBefore(asked));
            if (streak.isPresent()) {
                return Optional.of(streak.get().message());
            }
            // The run may still be at its first index when the wait ends, but the heartbeat is what counts.
            if (succeededSince(root, asked) && start.status() <= 0) {
                return Optional.empty();
            }
            if (!start.succeeded()) {
                return Optional.of(start.complaint());
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return Optional.of("no run ended within " + patience.toSeconds() + " seconds");
    }

    private static boolean succeededSince(Root root, Instant moment) {
        return Heartbeat.read(root.subtree(ConfigFile.read(root).machine()))
                .map(Heartbeat::lastScheduledSuccess)
                .filter(success -> !success.isBefore(moment.truncatedTo(ChronoUnit.SECONDS)))
                .isPresent();
    }
}
