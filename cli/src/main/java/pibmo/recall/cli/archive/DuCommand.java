package pibmo.recall.cli.archive;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.pack.Footprint;
import pibmo.recall.agent.pack.Packing;
import pibmo.recall.agent.pack.Saving;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.cli.terminal.ProgressListener;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.space.DiskUsage;
import pibmo.recall.host.Failure;
import pibmo.recall.host.ShellWord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints what takes the room in a root, and what packing would save. */
@Command(
        name = "du",
        description = "Show what takes the room in the archive, and what packing would save.",
        footer = {"", "Examples:", "  recall du", "  recall du --limit 20 --older-than 7d"})
public final class DuCommand extends Subcommand {
    private static final Map<String, String> OTHER = Map.of(
            "index", "the search index", "records", "Recall's own records", "aside", "damaged bytes, saved in aside/");

    @Option(names = "--limit", paramLabel = "N", description = "The most lines of each list. Default: 5.")
    private int limit = 5;

    @Mixin
    private final AgeOption age = new AgeOption();

    @Override
    protected int run(Invocation invocation) throws DiskException {
        if (limit < 1) {
            throw new Failure(Failure.Kind.USAGE, "--limit must be 1 or more.");
        }
        Root root = invocation.findRoot(RootChoice.Purpose.READ).root();
        if (!root.isInitialised() && !root.isCopy()) {
            throw root.absence();
        }
        DiskUsage usage;
        try (ProgressListener listener = new ProgressListener(invocation.terminal(), "Indexing")) {
            usage = DiskUsage.of(new Index(invocation.host(), root, listener), age.value());
        }
        Footprint total = usage.total();
        total.addTo(invocation.document());
        invocation.print(Formats.count(total.files(), "stored file") + " in " + root.folder() + " take "
                + Formats.size(total.bytesOnDisk())
                + (total.packedFiles() == 0
                        ? "."
                        : ". " + Formats.number(total.packedFiles()) + " are packed; unpacked, all would take "
                                + Formats.size(total.bytes()) + "."));
        list(invocation, "clients", "Clients", usage.clients());
        list(invocation, "projects", "Projects", usage.projects());
        list(invocation, "conversations", "Conversations", usage.conversations());
        list(invocation, "versions", "Versions that the client has since rewritten", usage.versions());
        printOther(invocation, usage.other());
        invocation.document().put("packing", null);
        usage.saving().ifPresent(saving -> printSaving(invocation, saving));
        return ExitCode.DONE;
    }

    private void list(Invocation invocation, String field, String heading, List<DiskUsage.Row> rows) {
        List<DiskUsage.Row> shown = rows.stream().limit(limit).toList();
        invocation
                .document()
                .put(field, shown.stream().map(DiskUsage.Row::toJson).toList());
        if (!rows.isEmpty()) {
            invocation.print("");
            invocation.print(heading);
        }
        shown.forEach(row -> printRow(invocation, row.footprint().bytesOnDisk(), row.label()));
        if (rows.size() > limit) {
            long rest = rows.stream()
                    .skip(limit)
                    .mapToLong(row -> row.footprint().bytesOnDisk())
                    .sum();
            printRow(invocation, rest, Formats.number(rows.size() - limit) + " more");
        }
    }

    private static void printOther(Invocation invocation, Map<String, Long> other) {
        JsonObject json = new JsonObject();
        invocation.document().put("other", json);
        invocation.print("");
        invocation.print("Beside the stored files");
        other.forEach((name, bytes) -> {
            json.put(name, bytes);
            if (bytes > 0) {
                printRow(invocation, bytes, OTHER.getOrDefault(name, name));
            }
        });
    }

    private void printSaving(Invocation invocation, Saving saving) {
        invocation
                .document()
                .put(
                        "packing",
                        new JsonObject()
                                .put("older_than_seconds", age.value().toSeconds())
                                .put("files", saving.files())
                                .put("bytes_on_disk", saving.bytesOnDisk())
                                .put("bytes_saved", saving.bytesSaved()));
        String command = "recall pack"
                + (age.value().equals(Packing.USUAL_AGE) ? "" : " --older-than " + Formats.typed(age.value()))
                + invocation
                        .namedRoot()
                        .map(root -> " --root " + ShellWord.quote(root))
                        .orElse("");
        invocation.print("");
        invocation.print(
                saving.files() == 0
                        ? "Packing would save nothing: " + PackStep.whyNothing(age.value())
                        : "Packing " + Formats.count(saving.files(), "file") + " would free about "
                                + Formats.size(saving.bytesSaved()) + ": " + command);
    }

    private static void printRow(Invocation invocation, long bytes, String label) {
        invocation.print(String.format(Locale.ROOT, "%12s  %s", Formats.size(bytes), label));
    }
}
