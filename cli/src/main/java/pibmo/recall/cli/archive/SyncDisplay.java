package pibmo.recall.cli.archive;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.sync.Report;
import pibmo.recall.agent.sync.Sync;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.terminal.ProgressListener;
import pibmo.recall.clients.Clients;
import pibmo.recall.memory.notes.RepositoryRecorder;
import pibmo.recall.server.hook.HookProtocol;

/** Shows a run as it goes, and sums it up. */
public final class SyncDisplay extends ProgressListener {
    private final Invocation invocation;
    private final boolean dryRun;
    private final boolean listsFiles;
    private final RepositoryRecorder repositories;

    private final List<JsonObject> changes = new ArrayList<>();
    private final List<JsonObject> exclusions = new ArrayList<>();

    private SyncDisplay(Invocation invocation, Root root, boolean dryRun) {
        super(invocation.terminal(), "Syncing");
        this.repositories = new RepositoryRecorder(HookProtocol.journalOf(invocation.host(), root));
        this.invocation = invocation;
        this.dryRun = dryRun;
        this.listsFiles = dryRun || invocation.verbose();
    }

    public static Report show(Invocation invocation, Root root, SyncOptions options) {
        try (SyncDisplay display = new SyncDisplay(invocation, root, options.dryRun())) {
            Report report = Sync.run(Clients.sources(invocation.host()), root, options, display);
            display.summarise(root, report);
            if (!options.dryRun() && report.run().outcome() != Outcome.FAILED) {
                display.repositories.record();
            }
            return report;
        }
    }

    @Override
    public boolean listsFiles() {
        return listsFiles;
    }

    @Override
    public void found(Source source) {
        invocation.print("Found " + source.folder() + ", which " + (dryRun ? "would be" : "is") + " kept as the source "
                + source.name() + ".");
    }

    @Override
    public void counted(Count count, FileId file, long bytes) {
        repositories.counted(count, file);
        if (listsFiles) {
            invocation.print(row(count.word(), bytes > 0 ? Formats.size(bytes) : "", file.toString()));
            changes.add(
                    new JsonObject().put("path", file).put("action", count.id()).put("bytes", bytes));
        }
    }

    @Override
    public void excluded(FileId file, boolean wholeFolder, Rule rule) {
        if (listsFiles) {
            String path = file + (wholeFolder ? "/" : "");
            invocation.print(row("excluded", "", path + "  (" + rule.describe() + ")"));
            exclusions.add(new JsonObject()
                    .put("path", path)
                    .put("class", rule.ruleClass().label())
                    .put("rule", rule.pattern()));
        }
    }

    private void summarise(Root root, Report report) {
        close();
        Run run = report.run();
        if (listsFiles) {
            invocation.document().put("changes", changes).put("exclusions", exclusions);
        }
        String size = Formats.size(run.bytesWritten());
        if (dryRun) {
            invocation.print("Dry run, so nothing was written. A sync would "
                    + (report.created() ? "create the archive at " : "update the archive at ") + root.folder());
            invocation.print("  " + Formats.counts(run) + "; " + size + " to write");
        } else {
            invocation.print(heading(report) + root.folder() + " (machine " + report.machine() + ")");
            invocation.print(String.format(
                    Locale.ROOT,
                    "  %s; %s written in %.1f s",
                    Formats.counts(run),
                    size,
                    run.took().toMillis() / 1000.0));
        }
        if (run.outcome() == Outcome.PARTIAL) {
            invocation.print("  Not everything " + (dryRun ? "can be" : "was") + " kept. The errors say what to do.");
        } else if (run.outcome() == Outcome.OK && run.counts().isEmpty()) {
            invocation.print("  No client has any files yet. If yours lives elsewhere, see \"recall config --help\".");
        }
    }

    private static String heading(Report report) {
        if (report.run().outcome() == Outcome.FAILED) {
            return "Stopped early while syncing to ";
        }
        return report.created() ? "Created the archive at " : "Synced to ";
    }

    private static String row(String action, String size, String rest) {
        return String.format(Locale.ROOT, "%-9s %10s  %s", action, size, rest);
    }
}
