package pibmo.recall.cli.archive;

import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.sync.ImportReport;
import pibmo.recall.agent.sync.ImportRun;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.cli.terminal.ProgressListener;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Takes the exports of web chats into the archive. */
@Command(
        name = "import",
        description =
                "Add an export of ${sys:recall.help.exports} to the archive. A later export adds only what is new.",
        footer = {
            "",
            "Examples:",
            "  recall import ~/Downloads/export.zip --dry-run   count what it would add",
            "  recall import ~/Downloads/*.zip                  all parts of a download at once",
            "",
            "Exit codes: 0 done, 1 failed or refused, 2 wrong usage, 3 some of it was not imported, 4 busy."
        })
public final class ImportCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE|DIR",
            description =
                    "An export as it was downloaded, a folder with its zips or its files, or its conversations.json.")
    private List<String> paths = new ArrayList<>();

    @Option(names = "--dry-run", description = "Write nothing. Count what would be added.")
    private boolean dryRun;

    @Mixin
    private final WaitOption wait = new WaitOption();

    @Override
    protected int run(Invocation invocation) throws DiskException {
        ImportReport.Counts.NONE.addTo(invocation.document()).put("dry_run", dryRun);
        if (paths.stream().anyMatch(String::isBlank)) {
            throw new Failure(Failure.Kind.USAGE, "one of the paths is empty. Name the export's zip or folder.");
        }
        Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
        ImportRun.Request request = new ImportRun.Request(
                paths.stream().map(invocation.host()::path).toList(),
                Clients.ALL.stream()
                        .flatMap(client -> client.exportFormat().stream())
                        .toList(),
                dryRun,
                wait.value());
        ImportReport report;
        try (ProgressListener progress = new ProgressListener(invocation.terminal(), "Importing")) {
            report = ImportRun.run(Clients.sources(invocation.host()), root, request, progress);
        }
        report.counts()
                .addTo(invocation.document())
                .put("warnings", report.warnings())
                .put("errors", report.errors().stream().map(Problem::toJson).toList());
        if (report.outcome() != Outcome.FAILED) {
            summarise(invocation, root, report);
        }
        return ExitCode.of(report.outcome());
    }

    private void summarise(Invocation invocation, Root root, ImportReport report) {
        ImportReport.Counts counts = report.counts();
        invocation.print((dryRun ? "Dry run, so nothing was written. An import would take " : "Imported ")
                + Formats.count(counts.conversations(), "conversation") + " into "
                + (report.created() ? "a new archive at " : "") + root.folder());
        invocation.print("  " + Formats.number(counts.added()) + " new, " + Formats.number(counts.grown()) + " grown, "
                + Formats.number(counts.unchanged()) + " unchanged"
                + (counts.forgotten() == 0 ? "" : ", " + Formats.number(counts.forgotten()) + " forgotten and left out")
                + (counts.attachments() == 0 ? "" : "; " + Formats.count(counts.attachments(), "new attachment")));
        if (report.outcome() == Outcome.PARTIAL) {
            invocation.print(
                    "  Not everything " + (dryRun ? "can be" : "was") + " imported. The errors say what to do.");
        }
    }
}
