package pibmo.recall.cli.archive;

import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.Action;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.report.History;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.DashesAreText;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the latest runs, or one file's history. */
@Command(
        name = "log",
        description = "List the latest runs, or everything that happened to one file.",
        modelTransformer = DashesAreText.class,
        footer = {
            "",
            "Examples:",
            "  recall log",
            "  recall log ${sys:recall.help.folder}/history.jsonl",
            "  recall log 0f3a91c2"
        })
public final class LogCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "PATH",
            description = "A path in a source or in the archive, or a part of one, such as a conversation's id.")
    private @Nullable String path;

    @Option(names = "--limit", paramLabel = "N", description = "The most runs or files to show. Default: 20.")
    private int limit = 20;

    @Override
    protected int run(Invocation invocation) {
        if (limit < 1) {
            throw new Failure(Failure.Kind.USAGE, "--limit must be 1 or more.");
        }
        History history = new History(
                invocation.host(), invocation.findRoot(RootChoice.Purpose.READ).root());
        if (path == null) {
            runs(invocation, history);
        } else {
            files(invocation, history, DashesAreText.require(path));
        }
        return ExitCode.DONE;
    }

    private void runs(Invocation invocation, History history) {
        List<Run> runs = history.runs(limit);
        invocation
                .document()
                .put(
                        "runs",
                        runs.stream().map(run -> run.addTo(new JsonObject())).toList());
        if (runs.isEmpty()) {
            invocation.print("No run is on record. \"recall sync\" makes one.");
        }
        for (Run run : runs) {
            invocation.print(String.format(
                    Locale.ROOT,
                    "%s  %-9s %-7s %10s  %s",
                    Formats.time(run.started(), invocation.host().clock()),
                    run.scheduled() ? "scheduled" : "manual",
                    run.outcome().id(),
                    Formats.size(run.bytesWritten()),
                    Formats.counts(run)));
            run.errors().forEach(error -> invocation.print("    " + error.message()));
        }
    }

    private void files(Invocation invocation, History history, String typed) {
        List<FileId> files = history.filesNamedBy(typed);
        Map<FileId, List<Entry>> changes =
                history.changesTo(files.stream().limit(limit).toList());
        invocation
                .document()
                .put("matches", files.size())
                .put(
                        "changes",
                        changes.values().stream()
                                .flatMap(List::stream)
                                .map(Entry::toJson)
                                .toList());
        if (files.isEmpty()) {
            throw Failure.nothingFound("the archive has no file like " + typed
                    + ". \"recall sync --dry-run\" shows whether it is new or excluded.");
        }
        changes.forEach((file, entries) -> {
            invocation.print(file.toString());
            entries.forEach(
                    entry -> invocation.print(line(entry, invocation.host().clock())));
        });
        invocation.print("Stored paths start at " + history.subtree().folder());
        if (files.size() > limit) {
            invocation.print(
                    Formats.number(files.size() - limit) + " more match. Give more of the path, or raise --limit.");
        }
    }

    private static String wordFor(Action action) {
        return switch (action) {
            case FORKED -> Count.FORKED.word();
            case MENDED -> Count.MENDED.word();
            default -> action.id();
        };
    }

    private static String line(Entry entry, Clock clock) {
        String start = String.format(
                Locale.ROOT,
                "  %s  %-9s",
                Formats.time(entry.time(), clock),
                wordFor(entry.change().action()));
        if (entry.change().state() instanceof State.Stored stored) {
            String snapshot = stored.snapshot() ? " (snapshot)" : "";
            return String.format(
                    Locale.ROOT, "%s %12d bytes  %s%s", start, stored.content().length(), stored.path(), snapshot);
        }
        return start + " -> " + ((State.Link) entry.change().state()).target();
    }
}
