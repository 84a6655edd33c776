package pibmo.recall.installer;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.Programs;
import pibmo.recall.installer.alarm.FailureStreak;
import pibmo.recall.installer.schedule.Job;
import pibmo.recall.installer.schedule.Scheduler;

/**
 * Shows that the schedule works, by a run that the scheduler itself starts: its sync, and its consolidation if it has one.
 *
 * @param scheduled the moment before the job was put in place, since launchd starts a run then
 */
public record ScheduleTrial(Host host, Job job, Scheduler scheduler, Instant scheduled) {
    private static final Duration POLL = Duration.ofMillis(200);
    /** launchd ignores a start while a run is under way, and starts a job at most once in ten seconds. */
    private static final Duration BETWEEN_STARTS = Duration.ofSeconds(10);

    /** What went wrong, if no run succeeded within the wait. The scheduler must have a start command. */
    public Optional<String> attempt(Duration patience) {
        Instant asked = host.clock().instant();
        long end = System.nanoTime() + patience.toNanos();
        // What failed before now may have met install's own consolidation. That run is only indexing by now.
        List<String> command = (failureSince(scheduled).isPresent() || lastRunIsPastItsProof()
                        ? scheduler.restartCommand()
                        : scheduler.startCommand())
                .orElseThrow();
        while (!succeeded()) {
            if (System.nanoTime() - end > 0) {
                return Optional.of(
                        synced()
                                ? "it synced, but did not finish with the destination within " + patience.toSeconds()
                                        + " seconds"
                                : "no run ended within " + patience.toSeconds() + " seconds");
            }
            // systemctl returns when the run is over, and launchctl at once.
            Programs.Exit start = new Programs(host).run(command, patience);
            Optional<String> trouble = await(start, asked, Math.min(end - System.nanoTime(), BETWEEN_STARTS.toNanos()));
            if (trouble.isPresent()) {
                return trouble;
            }
            command = scheduler.startCommand().orElseThrow();
        }
        return Optional.empty();
    }

    private Optional<String> await(Programs.Exit start, Instant asked, long nanos) {
        long end = System.nanoTime() + nanos;
        while (true) {
            Optional<String> failure = failureSince(asked);
            // A start command that timed out may have waited for a first index, which is no part of the proof.
            if (failure.isPresent() || (succeeded() && start.status() <= 0)) {
                return failure;
            }
            if (!start.succeeded()) {
                return Optional.of(start.complaint());
            }
            if (System.nanoTime() - end > 0) {
                return Optional.empty();
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private boolean succeeded() {
        return synced()
                && (job.destination()
                                .filter(folder -> !Links.same(folder, job.root()))
                                .isEmpty()
                        || consolidationSince(scheduled)
                                .filter(attempt -> attempt.error().isEmpty())
                                .isPresent());
    }

    private boolean synced() {
        return lastSync()
                .filter(success -> !success.isBefore(scheduled.truncatedTo(ChronoUnit.SECONDS)))
                .isPresent();
    }

    /** A run from before this install can prove nothing, and while it indexes, launchd starts no other. */
    private boolean lastRunIsPastItsProof() {
        return lastSync()
                .filter(sync ->
                        job.destination().isEmpty() || consolidationSince(sync).isPresent())
                .isPresent();
    }

    private Optional<Instant> lastSync() {
        Root root = new Root(job.root());
        return Heartbeat.read(root.subtree(ConfigFile.read(root).machine())).map(Heartbeat::lastScheduledSuccess);
    }

    private Optional<String> failureSince(Instant moment) {
        return FailureStreak.read(host, new Root(job.root()))
                .filter(streak -> !streak.latest().isBefore(moment))
                .map(FailureStreak::message)
                .or(() -> consolidationSince(moment)
                        .map(Destinations.Attempt::error)
                        .filter(error -> !error.isEmpty()));
    }

    private Optional<Destinations.Attempt> consolidationSince(Instant moment) {
        return job.destination()
                .flatMap(Destinations.read(new Root(job.root()))::lastScheduledAt)
                .filter(attempt -> !attempt.time().isBefore(moment));
    }
}
