package pibmo.recall.doctor;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Root;
import pibmo.recall.doctor.Finding.Verdict;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.installer.Installation;
import pibmo.recall.installer.alarm.FailureStreak;
import pibmo.recall.installer.schedule.Interval;

/**
 * Checks whether runs happen and succeed, by the heartbeat alone.
 *
 * @param installation present if it is for this root
 */
public record HeartbeatCheck(Optional<Heartbeat> heartbeat, Optional<Installation> installation, Clock clock) {
    static HeartbeatCheck of(Host host, Root root, Config config, Optional<Installation> installation) {
        return new HeartbeatCheck(
                Heartbeat.read(root.subtree(config.machine())),
                installation.filter(found -> Links.same(found.root(), root.folder())),
                host.clock());
    }

    /** One line for any command to show while preservation has stalled. Cheap, and never fails. */
    public static Optional<String> staleness(Host host, Root root) {
        try {
            return of(host, root, ConfigFile.read(root), Installation.readIfSound(host))
                    .staleness();
        } catch (Failure e) {
            // The command itself reports a root or a file that cannot be read.
            return Optional.empty();
        }
    }

    Optional<String> staleness() {
        Optional<Age> success = heartbeat.map(Heartbeat::lastSuccess).map(this::age);
        return success.filter(age -> age.verdict() != Verdict.OK)
                .map(age -> "the last full sync was " + age.words())
                .or(() -> scheduledAge()
                        .filter(age -> age.verdict() != Verdict.OK)
                        .map(this::scheduledWords))
                .or(() -> Optional.of(noSuccess()).filter(text -> success.isEmpty()))
                .map(text -> text + ". Run \"recall doctor\".");
    }

    Duration interval() {
        return installation
                .filter(Installation::isScheduled)
                .map(found -> found.every().length())
                .or(() -> heartbeat.map(Heartbeat::interval))
                .orElse(Interval.HOURLY.length());
    }

    /** Takes the command that makes a run now. */
    Finding heartbeat(String remedy) {
        return heartbeat
                .map(Heartbeat::lastSuccess)
                .map(this::age)
                .map(age -> Finding.of("heartbeat", age.verdict(), "the last full sync was " + age.words(), remedy))
                .orElseGet(() -> Finding.fail("heartbeat", noSuccess(), remedy));
    }

    /** Judged apart from the heartbeat, so that a manual run cannot hide a dead timer. */
    Optional<Finding> scheduledRuns(Optional<FailureStreak> streak, String remedy) {
        return scheduledAge().map(age -> {
            if (streak.isEmpty()) {
                return Finding.of("scheduled_runs", age.verdict(), scheduledWords(age), remedy);
            }
            String failures = Formats.count(streak.get().runs(), "scheduled run") + " failed in a row: "
                    + streak.get().message();
            return Finding.of(
                    "scheduled_runs",
                    age.verdict() == Verdict.FAIL ? Verdict.FAIL : Verdict.WARN,
                    scheduledWords(age) + "; " + failures,
                    remedy);
        });
    }

    private String noSuccess() {
        return heartbeat.isPresent()
                ? "no sync has kept everything yet"
                : "the record of the last sync, heartbeat.json, is missing or damaged";
    }

    private Optional<Age> scheduledAge() {
        Optional<Instant> success = heartbeat.map(Heartbeat::lastScheduledSuccess);
        if (installation.filter(Installation::isScheduled).isPresent()) {
            return success.or(() -> installation.map(Installation::installed)).map(this::age);
        }
        // A scheduler of the user's own shows only in the heartbeat. One that an install has since removed is no news.
        Instant since = installation.map(Installation::installed).orElse(Instant.MIN);
        return success.filter(since::isBefore).map(this::age);
    }

    private String scheduledWords(Age age) {
        return heartbeat.map(Heartbeat::lastScheduledSuccess).isPresent()
                ? "the last scheduled sync that succeeded was " + age.words()
                : "no scheduled run has succeeded since the install, " + age.words();
    }

    private Age age(Instant time) {
        return Age.of(time, interval(), clock);
    }
}
