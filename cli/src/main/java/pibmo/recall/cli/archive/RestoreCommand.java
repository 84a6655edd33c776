package pibmo.recall.cli.archive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.cli.terminal.ProgressListener;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.DateParser;
import pibmo.recall.history.restore.LeftOut;
import pibmo.recall.history.restore.Request;
import pibmo.recall.history.restore.Restore;
import pibmo.recall.history.restore.Restored;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Puts conversations or files back, and prints how to resume them. */
@Command(
        name = "restore",
        description = "Put conversations or files back, so that their clients resume them. It never overwrites.",
        footer = {
            "",
            "Examples:",
            "  recall restore 0f3a                            one conversation, with all that it needs",
            "  recall restore --missing --dry-run             what the clients have deleted",
            "  recall restore 0f3a --project ~/work/shop      for a project that has moved",
            "  recall restore ${sys:recall.help.folder}/history.jsonl         a file or a folder",
            "  recall restore --all --root ~/Dropbox/recall   onto a new machine",
            "",
            "Exit codes: 0 done, 1 failed, 3 some files failed or were left alone, 5 an id or a path is unknown."
        })
public final class RestoreCommand extends Subcommand {
    private static final int MOST_RESUME_LINES = 10;
    private static final int MOST_NAMED = 10;

    @Parameters(
            arity = "0..*",
            paramLabel = "ID|PATH",
            description = "The start of a conversation's id, a ref, or a file or folder.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--missing", description = "Every conversation that this machine's clients have deleted.")
    private boolean missing;

    @Option(names = "--all", description = "Every conversation and file, of every machine.")
    private boolean all;

    @Option(
            names = "--to",
            paramLabel = "HOME_DIR",
            description = "Into the clients' folders, such as ${sys:recall.help.folderInHome}, in this folder.")
    private @Nullable String home;

    @Option(names = "--project", paramLabel = "DIR", description = "The folder that the project is in now.")
    private @Nullable String project;

    @Option(names = "--machine", paramLabel = "NAME", description = "Only from this machine's files.")
    private @Nullable String machine;

    @Option(
            names = "--as-of",
            paramLabel = "WHEN",
            description = "As the last run up to then found it, such as 3d or '2026-12-25 14:30'.")
    private @Nullable String asOf;

    @Option(names = "--dry-run", description = "Write nothing. Check the bytes, and say what would happen.")
    private boolean dryRun;

    @Override
    protected int run(Invocation invocation) throws DiskException {
        List<Restored> results = new ArrayList<>();
        List<LeftOut> leftOut = new ArrayList<>();
        describe(results, leftOut, invocation.document());
        Request request = request(invocation.host());
        // It may write what it finds into a client's folder, so a root in a cloned repository must not pass.
        Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
        if (request.home()
                .filter(folder -> Links.contains(root.folder(), folder))
                .isPresent()) {
            throw new Failure("cannot restore into the archive itself. Name another folder with --to.");
        }
        try (ProgressListener listener = new ProgressListener(invocation.terminal(), "Restoring")) {
            // Some clients' ids start with the time, so only the index can tell which conversation a ref means.
            Index index = new Index(invocation.host(), root, listener);
            names.replaceAll(name -> SearchIndex.isRef(name)
                    ? index.read(searchIndex -> searchIndex.nameOf(searchIndex.topOf(name)))
                    : name);
            leftOut.addAll(Restore.run(invocation.host(), root, request(invocation.host()), listener, restored -> {
                results.add(restored);
                print(invocation, restored);
            }));
        } finally {
            describe(results, leftOut, invocation.document());
        }
        long unsettled = count(results, Restored.Fate.LEFT) + count(results, Restored.Fate.FAILED);
        printLeftOut(invocation, leftOut);
        summarise(invocation, results);
        boolean allFailed = count(results, Restored.Fate.FAILED) > 0 && count(results, Restored.Fate.RESTORED) == 0;
        return allFailed ? ExitCode.FAILED : unsettled > 0 ? ExitCode.PARTIAL : ExitCode.DONE;
    }

    private Request request(Host host) {
        if (Stream.of(!names.isEmpty(), missing, all).filter(given -> given).count() != 1) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "give ids or paths, or --missing, or --all. \"recall list --deleted\" gives ids.");
        }
        if (project != null && names.isEmpty()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "--project is for ids or paths. \"recall list --project OLD_DIR\" gives the ids.");
        }
        return new Request(
                missing ? Request.Scope.MISSING : all ? Request.Scope.ALL : Request.Scope.NAMED,
                names,
                Optional.ofNullable(home).map(host::path),
                Optional.ofNullable(project).map(host::path).map(Links::resolve),
                Optional.ofNullable(machine),
                // A time that "recall log" gave in seconds must find that very line.
                Optional.ofNullable(asOf)
                        .map(typed -> new DateParser(host.clock())
                                .parse("--as-of", typed)
                                .end())
                        .map(time -> time.toEpochMilli() % 1000 == 0 ? time.plusMillis(999) : time),
                dryRun);
    }

    private void print(Invocation invocation, Restored restored) {
        if (!restored.id().isEmpty() && (!all || restored.count(Restored.Fate.RESTORED) > 0)) {
            invocation.print(restored.id() + "  " + restored.client().id() + ", from " + restored.machine());
        }
        for (Restored.Outcome file : restored.files()) {
            String path = invocation.host().abbreviate(file.path());
            if (file.fate() == Restored.Fate.FAILED) {
                invocation.terminal().error(path + " was not restored: " + file.message());
            } else if (file.fate() == Restored.Fate.LEFT) {
                invocation.terminal().warning(path + " was left alone: " + file.message());
            } else if (!names.isEmpty() || invocation.verbose()) {
                invocation.print((file.fate() == Restored.Fate.PRESENT
                                ? "  is there  "
                                : dryRun ? "  would add " : "  restored  ")
                        + path
                        + (file.message().isEmpty() ? "" : " (" + file.message() + ")"));
            }
        }
        restored.notes()
                .forEach(note -> invocation.terminal().warning(restored.client().shortId(restored.id()) + ": " + note));
    }

    private static void printLeftOut(Invocation invocation, List<LeftOut> leftOut) {
        for (LeftOut.Reason reason : LeftOut.Reason.values()) {
            List<LeftOut> some =
                    leftOut.stream().filter(one -> one.reason() == reason).toList();
            int named = invocation.verbose() ? some.size() : Math.min(some.size(), MOST_NAMED);
            if (!some.isEmpty()) {
                invocation.print(
                        "Left out " + Formats.count(some.size(), "stored file") + " (" + reason.words() + "):");
                some.subList(0, named).forEach(one -> invocation.print("  " + one.content()));
            }
            if (named < some.size()) {
                invocation.print("  and " + Formats.number(some.size() - named) + " more, which --verbose names");
            }
        }
    }

    private void summarise(Invocation invocation, List<Restored> results) {
        if (results.isEmpty()) {
            invocation.print(
                    missing
                            ? "Nothing is missing: the clients have every conversation that the archive has of them."
                            : "The archive has nothing to restore.");
            return;
        }
        invocation.print((dryRun ? "Would restore " : "Restored ")
                + Formats.count(count(results, Restored.Fate.RESTORED), "file")
                + Stream.of(
                                Map.entry(Restored.Fate.PRESENT, " there already"),
                                Map.entry(Restored.Fate.LEFT, " left alone"),
                                Map.entry(Restored.Fate.FAILED, " failed"))
                        .filter(fate -> count(results, fate.getKey()) > 0)
                        .map(fate -> "; " + Formats.number(count(results, fate.getKey())) + fate.getValue())
                        .collect(Collectors.joining())
                + ".");
        List<String> lines = results.stream()
                .map(Restored::resume)
                .filter(line -> !line.isEmpty() && !dryRun)
                .toList();
        if (!lines.isEmpty()) {
            invocation.print(
                    lines.size() > MOST_RESUME_LINES
                            ? "To resume the latest (\"recall brief ID\" gives any other's line):"
                            : "To resume:");
            lines.stream().skip(Math.max(0, lines.size() - MOST_RESUME_LINES)).forEach(invocation::print);
        }
    }

    private void describe(List<Restored> results, List<LeftOut> leftOut, JsonObject document) {
        Stream.of(Restored.Fate.values()).forEach(fate -> document.put(fate.id(), count(results, fate)));
        List<Restored.Outcome> files =
                results.stream().flatMap(restored -> restored.files().stream()).toList();
        document.put("dry_run", dryRun)
                .put("left_out", leftOut.stream().map(LeftOut::toJson).toList())
                .put(
                        "conversations",
                        results.stream()
                                .filter(restored -> !restored.id().isEmpty())
                                .map(Restored::toJson)
                                .toList())
                .put("files", files.stream().map(Restored.Outcome::toJson).toList())
                .put(
                        "errors",
                        files.stream()
                                .filter(file -> !file.fate().isFine())
                                .map(file -> new Problem(NameBytes.textOf(file.path()), file.message()).toJson())
                                .toList());
    }

    private static long count(List<Restored> results, Restored.Fate fate) {
        return results.stream().mapToLong(restored -> restored.count(fate)).sum();
    }
}
