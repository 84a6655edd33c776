package pibmo.recall.cli.archive;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.sync.Report;
import pibmo.recall.agent.sync.Sync;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.cli.command.DurationConverter;
import pibmo.recall.cli.command.Durations;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.history.index.IndexStamp;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Programs;
import pibmo.recall.installer.alarm.Alarm;
import pibmo.recall.installer.process.IndexRun;
import pibmo.recall.installer.schedule.Job;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a sync, and then the consolidation, the indexing and the packing if they are asked for. */
@Command(
        name = "sync",
        description = "Copy what is new in the clients' folders into the archive. The first run creates it.",
        footer = {
            "",
            "Examples:",
            "  recall sync --dry-run                      see what would be kept and excluded",
            "  recall sync --exclude '*-secret-project'   keep a project out, now and from now on",
            "  recall sync --consolidate ~/Dropbox/recall  also keep a second copy, beside other machines'",
            "",
            "Exit codes: 0 done, 1 failed or refused, 2 wrong usage, 3 some files or a later step failed, 4 busy."
        })
public final class SyncCommand extends Subcommand {
    @Option(names = "--dry-run", description = "Write nothing. List what would be kept, and what is excluded and why.")
    private boolean dryRun;

    @Option(
            names = "--rescan",
            description = "Read every file whatever its size and times, and postpone no new version.")
    private boolean rescan;

    @Mixin
    private final RunOptions runOptions = new RunOptions();

    @Option(
            names = "--scheduled",
            paramLabel = "EVERY",
            converter = DurationConverter.class,
            description = "For a scheduler: the interval, such as 1h. Such a run never creates an archive.")
    private @Nullable Duration schedule;

    @Option(names = "--index", description = "Update the search index afterwards.")
    private boolean index;

    @Override
    protected int run(Invocation invocation) {
        JsonObject document =
                invocation.document().put("root", null).put("machine", null).put("dry_run", dryRun);
        Instant now = invocation.host().clock().instant();
        new Run(now, Duration.ZERO, schedule != null, Outcome.FAILED, Map.of(), 0, List.of()).addTo(document);
        SyncOptions options = options();
        Optional<Path> destination = runOptions.destination(invocation.host());
        Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
        Sync.prepare(root);
        Supplier<Report> sync = () -> SyncDisplay.show(invocation, root, options);
        Report report =
                schedule == null || dryRun ? sync.get() : new Alarm(invocation.host(), root).watch(sync, schedule);
        // A dry run in a new place has made no name for the machine yet.
        document.put(
                "machine", dryRun && report.created() ? runOptions.machine().orElse(null) : report.machine());
        report.run().addTo(document).put("warnings", report.warnings());
        Run run = report.run();
        if (destination.isPresent() && dryRun) {
            new ConsolidationStep(invocation, root, destination.get()).describe();
        } else if (destination.isPresent()) {
            run = run.withErrors(new ConsolidationStep(invocation, root, destination.get()).run(options));
            run.addTo(document);
        }
        if (index && !dryRun) {
            index(
                    invocation,
                    root,
                    options.schedule().map(ConsolidationStep::budget).orElse(Job.LONGEST_RUN));
        }
        if (!dryRun) {
            new PackStep(invocation, root).detachForgotten();
        }
        Optional<Duration> packAfter = runOptions.packAfter().filter(age -> !dryRun);
        if (packAfter.isPresent()) {
            run = run.withErrors(new PackStep(invocation, root).afterSync(packAfter.get(), options));
            run.addTo(document);
        }
        return ExitCode.of(run.outcome());
    }

    @Override
    public boolean takeUsual(String word, Iterator<String> rest) {
        switch (word) {
            case "--index" -> index = true;
            case "--scheduled" -> schedule = Durations.parse(valueFrom(rest)).orElseThrow();
            case "--consolidate" -> runOptions.consolidateInto(valueFrom(rest));
            case "--pack-after" ->
                runOptions.packAfter(Durations.parse(valueFrom(rest)).orElseThrow());
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    protected boolean isInteractive() {
        return schedule == null;
    }

    private SyncOptions options() {
        if (schedule != null && schedule.toSeconds() == 0) {
            throw new Failure(Failure.Kind.USAGE, "--scheduled takes the time between runs, such as 1h.");
        }
        return runOptions.forSync(dryRun, rescan, Optional.ofNullable(schedule));
    }

    /** The next run catches up, so a failure is only a warning. */
    private static void index(Invocation invocation, Root root, Duration limit) {
        IndexStamp stamp = new IndexStamp(invocation.host(), root);
        if (stamp.isCurrent()) {
            invocation.document().put("indexed", true);
            return;
        }
        Programs.Exit exit = new IndexRun(invocation.host(), root).await(limit);
        invocation.document().put("indexed", exit.succeeded());
        if (exit.succeeded()) {
            stamp.renew();
        } else if (exit.status() != ExitCode.BUSY) {
            invocation
                    .terminal()
                    .warning("the search index is not up to date: " + exit.complaint()
                            + ". The archive is not affected.");
        }
    }
}
