package pibmo.recall.doctor;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.report.Lag;
import pibmo.recall.agent.report.Machine;
import pibmo.recall.agent.report.Overview;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.doctor.Finding.Verdict;
import pibmo.recall.host.Links;
import pibmo.recall.installer.schedule.Interval;

/** Checks the other machines, and this machine's copies at the destination and beyond. */
record FleetChecks(Clock clock, Duration interval, Remedies remedies) {
    /** Silence only warns: that machine may be off, and nothing here can mend it. */
    Finding machine(Machine machine) {
        String id = "machine." + machine.name();
        if (machine.retired()) {
            return Finding.ok(id, machine.words(clock));
        }
        if (!machine.readable()) {
            return Finding.warn(
                    id,
                    machine.words(clock),
                    Finding.byHand("Have the mount show both machines' files as this user's (uid= or all_squash)."));
        }
        Duration its = machine.heartbeat().map(Heartbeat::interval).orElse(Interval.HOURLY.length());
        Optional<Age> age = machine.lastSuccess().map(time -> Age.of(time, its, clock));
        return Finding.of(
                id,
                age.filter(known -> known.verdict() == Verdict.OK).isPresent() ? Verdict.OK : Verdict.WARN,
                age.map(known -> "its last full sync was " + known.words()).orElseGet(() -> machine.words(clock)),
                Finding.byHand("Run the doctor on that machine. If it is gone for good: " + remedies.program()
                        + " machine retire " + machine.name()));
    }

    Optional<Finding> owner(Owner.Standing standing, boolean consolidates) {
        String remedy =
                remedies.recall("machine", "rename") + "  # or \"machine claim\", if the other is gone for good";
        return switch (standing) {
            case OWNS -> Optional.empty();
            case SHARES ->
                Optional.of(Finding.fail(
                        "owner",
                        "another machine or home writes this archive, so no sync runs here. If both use it, install with another --root",
                        remedy));
            case HAS_COPY ->
                Optional.of(Finding.of(
                        "owner",
                        consolidates ? Verdict.FAIL : Verdict.WARN,
                        "this archive is a copy of another machine's or home's, so it is not consolidated under that name",
                        remedy));
        };
    }

    /**
     * A destination that no schedule uses only warns, however far it is behind.
     *
     * @param scheduledSync when a run that should have consolidated last synced
     * @param trigger the command that has the scheduler start a run, if it has one
     */
    Finding destination(
            Overview overview,
            Destinations memory,
            String machine,
            Optional<Instant> installed,
            Optional<Instant> scheduledSync,
            Optional<String> trigger) {
        String id = "destination";
        Optional<Destinations.Known> known = memory.at(overview.folder());
        if (hasRival(overview, memory, machine)) {
            return rival(id, overview, machine);
        }
        // The doctor has its terminal's rights, so that it can see the destination says nothing of the scheduler's.
        Optional<Destinations.Attempt> failed = memory.lastScheduledAt(overview.folder())
                .filter(attempt -> !attempt.error().isEmpty()
                        && installed.isPresent()
                        && overview.trouble().isEmpty());
        if (failed.isPresent()) {
            return Finding.of(
                    id,
                    atLeastWarning(verdictSince(failed.map(Destinations.Attempt::since))),
                    standing(overview) + "; the last scheduled consolidation, "
                            + Formats.age(failed.get().time(), clock) + ", failed: "
                            + failed.get().error(),
                    trigger.orElseGet(() ->
                            Finding.byHand("Do as the message says. This check clears at the scheduler's next run.")));
        }
        Optional<String> error = known.map(Destinations.Known::error).filter(text -> !text.isEmpty());
        Optional<Instant> success = known.flatMap(Destinations.Known::lastSuccess);
        String message = overview.trouble()
                .map(trouble -> trouble + "; "
                        + success.map(time -> "the last consolidation was " + Formats.age(time, clock))
                                .orElse("no consolidation has succeeded"))
                .orElseGet(() -> standing(overview)
                        + error.map(text -> "; the last attempt failed: " + text)
                                .orElse(""));
        boolean failing = overview.trouble().isPresent() || error.isPresent();
        Verdict verdict = failing
                ? atLeastWarning(verdictSince(success.or(() -> installed)))
                : verdictSince(overview.lag().flatMap(Lag::since));
        if (!failing
                && scheduledSync
                        .filter(time -> lacksAttempt(memory, overview.folder(), time))
                        .isPresent()) {
            return Finding.of(
                    id,
                    atLeastWarning(verdict),
                    message + "; the schedule synced " + Formats.age(scheduledSync.get(), clock)
                            + ", but no scheduled consolidation is recorded for that run",
                    trigger.orElseGet(remedies::install)
                            + "  # this check clears once a scheduled run has consolidated");
        }
        boolean scheduled = installed.isPresent()
                || known.filter(Destinations.Known::scheduled).isPresent();
        String remedy =
                remedies.recall("sync", "--consolidate", overview.folder().toString())
                        + (overview.trouble().isPresent() ? "  # once it is mounted" : "");
        return Finding.of(
                id,
                verdict == Verdict.FAIL && !scheduled ? Verdict.WARN : verdict,
                message,
                Remedies.forTrouble(overview, remedy));
    }

    /** Takes the machines as the nearer roots show them. */
    List<Finding> replica(
            int number, Overview replica, List<Machine> nearer, Optional<String> own, Optional<Destinations> memory) {
        String id = "replica." + number;
        String remedy = Finding.byHand(
                "Check the rclone job, Syncthing or client that carries the destination to " + replica.folder() + ".");
        if (replica.trouble().isPresent()) {
            return List.of(Finding.fail(id, replica.trouble().get(), Remedies.forTrouble(replica, remedy)));
        }
        if (own.isPresent()
                && memory.filter(known -> hasRival(replica, known, own.get())).isPresent()) {
            return List.of(rival(id, replica, own.get()));
        }
        List<Finding> findings = new ArrayList<>();
        findings.add(Finding.of(id, verdictSince(replica.lag().flatMap(Lag::since)), standing(replica), remedy));
        Map<String, Machine> there =
                replica.machines().stream().collect(Collectors.toMap(Machine::name, machine -> machine));
        for (Machine machine : Machine.merge(Stream.concat(nearer.stream(), replica.machines().stream()))) {
            Optional<Machine> copy = Optional.ofNullable(there.get(machine.name()));
            if (own.equals(Optional.of(machine.name()))) {
                continue;
            }
            if (replica.incomplete().contains(machine.name())) {
                findings.add(Finding.warn(
                        id + "." + machine.name(), "some of its files have not arrived, or cannot be read", remedy));
            } else {
                // Its silence has been reported. What counts here is whether its last word has come this far.
                Optional<Instant> arrived = copy.flatMap(Machine::lastSuccess);
                boolean current = copy.isPresent()
                        && (arrived.equals(machine.lastSuccess())
                                || (arrived.isPresent() && verdictSince(arrived) == Verdict.OK));
                findings.add(Finding.of(
                        id + "." + machine.name(),
                        current ? Verdict.OK : Verdict.WARN,
                        copy.map(found -> found.words(clock) + (current ? "" : ", and a later one has not arrived"))
                                .orElse("nothing of it has arrived"),
                        remedy));
            }
        }
        return findings;
    }

    /** Whether scheduled runs end before they record a consolidation. The latest one may still be under way. */
    private boolean lacksAttempt(Destinations memory, Path folder, Instant scheduledSync) {
        if (Links.same(folder, remedies.root().folder())) {
            return false;
        }
        // Earlier releases kept no attempt apart, only whether the last one was scheduled.
        Optional<Instant> attempt = memory.lastScheduledAt(folder)
                .map(Destinations.Attempt::time)
                .or(() -> memory.at(folder)
                        .filter(Destinations.Known::scheduled)
                        .flatMap(Destinations.Known::lastSuccess));
        return attempt.filter(time -> time.plus(interval.multipliedBy(2)).isAfter(scheduledSync))
                .isEmpty();
    }

    private static boolean hasRival(Overview overview, Destinations memory, String machine) {
        return overview.lag().filter(Lag::diverged).isPresent()
                || overview.machines().stream()
                        .filter(one -> one.name().equals(machine))
                        .flatMap(one -> one.heartbeat().map(Heartbeat::run).stream())
                        .anyMatch(memory::isRival);
    }

    private Finding rival(String id, Overview overview, String machine) {
        return Finding.fail(
                id,
                "another machine writes to " + overview.folder() + " as " + machine,
                remedies.recall("machine", "rename"));
    }

    private String standing(Overview overview) {
        return overview.lag()
                .map(lag -> "this machine's copy at " + overview.folder() + " is " + lag.words(clock))
                .orElseGet(() -> overview.folder() + " holds "
                        + Formats.count(overview.machines().size(), "machine"));
    }

    private Verdict verdictSince(Optional<Instant> time) {
        return time.map(since -> Age.of(since, interval, clock).verdict()).orElse(Verdict.OK);
    }

    private static Verdict atLeastWarning(Verdict verdict) {
        return verdict == Verdict.OK ? Verdict.WARN : verdict;
    }
}
