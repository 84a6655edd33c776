package pibmo.recall.cli;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.MachineName;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.sync.Report;
import pibmo.recall.agent.sync.Sync;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "sync",
        description = "Copy what is new in the clients' folders into the archive. The first run creates it.",
        footer = {
            "",
            "Examples:",
            "  recall sync --dry-run                      see what would be kept and excluded",
            "  recall sync --exclude '*-secret-project'   keep a project out, now and from now on",
            "",
            "Exit codes: 0 done, 1 failed or refused, 2 wrong usage, 3 some files were not kept, 4 busy."
        })
final class SyncCommand extends Subcommand {
    @Option(names = "--dry-run", description = "Write nothing. List what would be kept, and what is excluded and why.")
    private boolean dryRun;

    @Option(names = "--rescan", description = "Read every file whatever its size and times, and defer no fork.")
    private boolean rescan;

    @Option(names = "--force", description = "Create the archive even in a cloud folder or on a remote mount.")
    private boolean force;

    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            description = "Add an exclusion to the archive's settings before anything is read.")
    private List<String> exclusions = new ArrayList<>();

    @Option(names = "--machine", paramLabel = "NAME", description = "This machine's name in a new archive.")
    private @Nullable String machine;

    @Option(
            names = "--scheduled",
            paramLabel = "EVERY",
            converter = DurationConverter.class,
            description = "For a scheduler: the interval, such as 1h. Such a run never creates an archive.")
    private @Nullable Duration schedule;

    @Option(
            names = "--wait",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "How long to wait for another run. Default: 30s.")
    private Duration patience = Duration.ofSeconds(30);

    @Option(names = "--index", description = "Update the search index afterwards. Without search, this does nothing.")
    @SuppressWarnings("UnusedVariable") // Accepted so that a scheduler's command line never has to change.
    private boolean index;

    @Override
    int run(Invocation invocation) {
        JsonObject document =
                invocation.document().put("root", null).put("machine", null).put("dry_run", dryRun);
        Instant now = invocation.host().clock().instant();
        new Run(now, Duration.ZERO, schedule != null, Outcome.FAILED, Map.of(), 0, List.of()).addTo(document);
        SyncOptions options = options();
        Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
        Report report;
        try (SyncDisplay display = new SyncDisplay(invocation, dryRun)) {
            report = Sync.run(invocation.host(), root, options, display);
            display.summarise(root, report);
        }
        // A dry run in a new place has made no name for the machine yet.
        document.put("machine", dryRun && report.created() ? machine : report.machine());
        report.run().addTo(document).put("warnings", report.warnings());
        return ExitCode.of(report.run().outcome());
    }

    private SyncOptions options() {
        if (machine != null && !MachineName.isValid(machine)) {
            throw new Failure(Failure.Kind.USAGE, "--machine " + MachineName.REQUIREMENT + ".");
        }
        if (schedule != null && schedule.toSeconds() == 0) {
            throw new Failure(Failure.Kind.USAGE, "--scheduled takes the time between runs, such as 1h.");
        }
        return new SyncOptions(
                dryRun,
                rescan,
                force,
                Optional.ofNullable(schedule),
                Optional.ofNullable(machine),
                exclusions,
                patience);
    }
}
