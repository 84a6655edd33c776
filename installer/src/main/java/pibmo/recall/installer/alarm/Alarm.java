package pibmo.recall.installer.alarm;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Report;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.installer.schedule.Job;

/** Counts scheduled runs that fail, and tells the desktop once they keep failing, at most once a day. */
public record Alarm(Host host, Root root) {
    /** One failure may be a disk that was not plugged in yet. */
    private static final int RUNS_BEFORE_NOTIFYING = 2;

    private static final Duration QUIET = Duration.ofDays(1);
    private static final int NOON = 12;

    /** A laptop may be away from its NAS over a weekend. */
    private static final Duration LONG_ABSENCE = Duration.ofDays(3);

    /** Makes a scheduled run, and gives up on one that hangs: launchd and cron would let it block every later one. */
    public Report watch(Supplier<Report> sync, Duration interval) {
        Report report;
        try {
            report = Deadline.within(Job.LONGEST_RUN, sync)
                    .orElseThrow(() -> new Failure("the run did not end within " + Formats.span(Job.LONGEST_RUN)
                            + ". What it had kept stays. Look for a mount that hangs."));
        } catch (RuntimeException e) {
            runFailed(e instanceof Failure failure ? String.join(" ", failure.lines()) : e.toString(), interval);
            throw e;
        }
        report.run().errors().stream()
                .findFirst()
                .ifPresentOrElse(error -> runFailed(error.message(), interval), this::runSucceeded);
        report.damaged().stream()
                .findFirst()
                .ifPresent(stored -> new Desktop(host)
                        .announce(
                                "Recall found damage in its archive",
                                stored + " is not as it was recorded. Run \"recall verify --repair\"."));
        return report;
    }

    /** Not part of the streak, since conversations are still being kept. */
    public void consolidationFailed(String message, Optional<Instant> lastSuccess, Duration interval) {
        Instant now = host.clock().instant();
        if (lastSuccess.filter(time -> time.plus(LONG_ABSENCE).isAfter(now)).isEmpty()
                && isFirstRunAfterNoon(now, interval)) {
            new Desktop(host).announce("Recall's second copy is falling behind", message);
        }
    }

    void runSucceeded() {
        FailureStreak before = FailureStreak.stored(host, root);
        if (before.runs() > 0) {
            new FailureStreak(0, before.latest(), "", before.notified()).save(host, root);
        }
    }

    void runFailed(String message, Duration interval) {
        Instant now = host.clock().instant();
        FailureStreak before = FailureStreak.stored(host, root);
        int runs = before.runs() + 1;
        boolean remembered = new FailureStreak(runs, now, message, before.notified()).save(host, root);
        boolean due = remembered
                ? runs >= RUNS_BEFORE_NOTIFYING
                        && Duration.between(before.notified(), now).abs().compareTo(QUIET) >= 0
                : isFirstRunAfterNoon(now, interval);
        if (due
                && new Desktop(host)
                        .announce("Recall is not keeping your conversations", message + " Run \"recall doctor\".")) {
            new FailureStreak(runs, now, message, now).save(host, root);
        }
    }

    /** With nowhere to remember the last notification, the time of day is what keeps them to one. */
    private boolean isFirstRunAfterNoon(Instant now, Duration interval) {
        long sinceNoon = now.atZone(host.clock().getZone())
                .minusHours(NOON)
                .toLocalTime()
                .toSecondOfDay();
        return sinceNoon < interval.toSeconds();
    }
}
