package pibmo.recall.cli.archive;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.consolidate.Consolidation;
import pibmo.recall.agent.consolidate.ConsolidationResult;
import pibmo.recall.agent.consolidate.Destination;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.terminal.Progress;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.installer.alarm.Alarm;
import pibmo.recall.installer.process.ConsolidationProcess;
import pibmo.recall.rootcheck.Guard;
import pibmo.recall.rootcheck.Placement;

/** Consolidates for {@code sync} and {@code install} once the local sync is over, and prints the result. */
public record ConsolidationStep(Invocation invocation, Root root, Path folder) {
    private static final Duration LOOK = Duration.ofSeconds(10);
    private static final Duration LEAST_BUDGET = Duration.ofMinutes(1);
    private static final Duration MOST_BUDGET = Duration.ofHours(1);

    /** Returns the errors, which have been printed. */
    public List<Problem> run(SyncOptions sync) {
        return run(
                new Consolidation.Options(
                        sync.rescan(), sync.patience(), sync.schedule().map(ConsolidationStep::budget)),
                sync.schedule());
    }

    /** Sends a change to the root's last destination at once, if it has one. Tells whether nothing is left to send. */
    public static boolean publish(Invocation invocation, Root root) {
        return Destinations.last(root)
                .map(last -> new ConsolidationStep(invocation, root, last.folder())
                        .run(new Consolidation.Options(false, LOOK, Optional.empty()), Optional.empty())
                        .isEmpty())
                .orElse(true);
    }

    private List<Problem> run(Consolidation.Options options, Optional<Duration> schedule) {
        ConsolidationResult result;
        try (Progress progress = new Progress(invocation.terminal(), "Consolidating")) {
            result = new ConsolidationProcess(destination(), options, progress::reach).deliver();
        }
        result.warnings().forEach(invocation.terminal()::warning);
        result.errors().forEach(error -> invocation.terminal().error(error.message()));
        invocation.document().put("consolidation", result.toJson().put("destination", folder));
        String altered = result.setAside() > 0 ? ", " + result.setAside() + " set aside" : "";
        invocation.print(
                (result.errors().isEmpty() ? "Consolidated into " : "Did not finish consolidating into ") + folder);
        invocation.print("  " + Formats.count(result.files(), "file") + " sent" + altered + "; "
                + Formats.size(result.bytes()) + " written");
        remember(result.errors().stream().findFirst().map(Problem::message), schedule);
        return result.errors();
    }

    /** Refuses an overlap and describes the place, but never refuses it for that. Writes nothing. */
    public void describe() {
        Host host = invocation.host();
        Config config = root.isInitialised() ? ConfigFile.read(root) : Config.fresh("new", false);
        String placement = Deadline.within(LOOK, () -> {
                    destination().refuseOverlap(config);
                    Placement found = Guard.examine(host, folder);
                    return found.describe() + (found.isLocal() ? "" : "; that is fine for a copy");
                })
                .orElse("it does not answer");
        invocation.print("The destination is " + folder + " (" + placement + ")");
    }

    /** For each step after the local sync: half the interval, so that the next sync starts on time. */
    static Duration budget(Duration interval) {
        return Collections.max(List.of(LEAST_BUDGET, Collections.min(List.of(MOST_BUDGET, interval.dividedBy(2)))));
    }

    private void remember(Optional<String> error, Optional<Duration> schedule) {
        try {
            Destinations.update(
                    root,
                    old -> old.after(
                            folder,
                            schedule.isPresent(),
                            invocation.host().clock().instant(),
                            error));
            if (error.isPresent() && schedule.isPresent()) {
                Optional<Instant> success = Destinations.read(root).at(folder).flatMap(Destinations.Known::lastSuccess);
                new Alarm(invocation.host(), root).consolidationFailed(error.get(), success, schedule.get());
            }
        } catch (DiskException | Failure e) {
            invocation.terminal().warning("cannot record how the consolidation went: " + e.getMessage());
        }
    }

    private Destination destination() {
        return new Destination(Clients.sources(invocation.host()), root, new Root(folder));
    }
}
