package pibmo.recall.cli.archive;

import java.nio.file.Files;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Fleet;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.report.Machine;
import pibmo.recall.agent.report.Overview;
import pibmo.recall.agent.report.Status;
import pibmo.recall.agent.report.Totals;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Failure;
import pibmo.recall.memory.notes.JournalSize;
import picocli.CommandLine.Command;

/** Prints what the archive holds, and how its last runs went. */
@Command(
        name = "status",
        description = "Show the last sync, what is kept, and what only the archive still has.",
        footer = {"", "Example:", "  recall status --json"})
public final class StatusCommand extends Subcommand {
    @Override
    protected int run(Invocation invocation) {
        invocation.document().put("root", null).put("root_source", null).put("machine", null);
        RootChoice choice = invocation.findRoot(RootChoice.Purpose.READ);
        Root root = choice.root();
        boolean initialised = root.isInitialised();
        invocation.document().put("initialised", initialised);
        String where = root.folder() + " (" + choice.arm().description() + ")";
        // Not having begun is no fault, whereas a root that was named and is missing may be an unplugged disk.
        if (!initialised && choice.arm() == RootChoice.Arm.DEFAULT && Files.notExists(root.folder())) {
            invocation.print("There is no archive yet at " + where + ".");
            invocation.print(
                    "\"recall install\" creates it and schedules its runs; \"recall sync\" makes one run. With --dry-run, both only show what they would keep.");
            return ExitCode.DONE;
        }
        if (root.isCopy()) {
            row(invocation, "Archive", where + ", a destination or a copy of one");
            showFleet(invocation, Fleet.ofCopy(invocation.host(), root));
            return ExitCode.DONE;
        }
        Status status = Status.of(Clients.sources(invocation.host()), root);
        describe(status, invocation.document());
        row(invocation, "Archive", where);
        row(invocation, "Machine", status.config().machine());
        printLastRun(invocation, status);
        printHoldings(invocation, status);
        JournalSize memory = JournalSize.of(root);
        invocation.document().put("memory", memory.toJson());
        row(invocation, "Memory", memory.words());
        Fleet fleet = Fleet.of(new Overview.Local(root, status.config()), Overview.Depth.LEDGER);
        if (fleet.destination().isPresent() || fleet.machines().size() > 1) {
            showFleet(invocation, fleet);
        } else {
            fleet.addTo(invocation.document(), invocation.host().clock());
        }
        return ExitCode.DONE;
    }

    static void showFleet(Invocation invocation, Fleet fleet) {
        Clock clock = invocation.host().clock();
        fleet.addTo(invocation.document(), clock);
        fleet.root().trouble().ifPresent(trouble -> {
            throw new Failure(trouble);
        });
        fleet.destination()
                .ifPresent(shared -> row(
                        invocation,
                        "Copy",
                        shared.lag()
                                .map(lag -> "this machine's copy at " + shared.folder() + " is " + lag.words(clock))
                                .or(shared::trouble)
                                .orElse("")));
        fleet.lastError().ifPresent(error -> row(invocation, "", "the last consolidation failed: " + error));
        String label = "Machines";
        for (Machine machine : fleet.machines()) {
            row(invocation, label, machine.name() + ": " + machine.words(clock));
            label = "";
        }
    }

    private static void printLastRun(Invocation invocation, Status status) {
        Clock clock = invocation.host().clock();
        Heartbeat heartbeat = status.heartbeat().orElse(null);
        if (heartbeat == null) {
            row(invocation, "Last sync", "none has finished");
            return;
        }
        row(invocation, "Last sync", when(heartbeat.lastRun(), clock) + ": " + heartbeat.outcome());
        status.lastRun().ifPresent(run -> {
            row(invocation, "", Formats.counts(run));
            run.errors().stream().limit(3).forEach(error -> row(invocation, "", error.message()));
        });
        Instant success = heartbeat.lastSuccess();
        if (!heartbeat.lastRun().equals(success)) {
            row(invocation, "Last good", success == null ? "never" : when(success, clock));
        }
    }

    private static void printHoldings(Invocation invocation, Status status) {
        Totals all = status.total();
        String kept = Formats.count(all.files(), "file")
                + (all.furtherVersions() == 0
                        ? ""
                        : " and " + Formats.count(all.furtherVersions(), "further version") + " of rewritten ones");
        row(
                invocation,
                "Kept",
                kept + ", " + Formats.size(all.bytes())
                        + (status.config().packed() ? " before packing; \"recall du\" shows the size on disk" : ""));
        status.sources().forEach((source, totals) -> {
            if (totals.files() > 0) {
                String origin = source.folder() + (source.enabled() ? "" : " (removed)");
                String files = files(totals.files(), totals.transcripts());
                row(
                        invocation,
                        "",
                        source.name() + ": " + files + ", " + Formats.size(totals.bytes()) + ", from " + origin);
            }
        });
        String onlyHere = files(all.onlyHere(), all.transcriptsOnlyHere()) + " that the clients deleted or moved";
        row(
                invocation,
                "Only here",
                all.onlyHere() == 0 ? "no file: at the last sync, the clients still had them all" : onlyHere);
        String label = "Imported";
        for (Map.Entry<String, Totals> client : status.imported().entrySet()) {
            Totals totals = client.getValue();
            row(
                    invocation,
                    label,
                    client.getKey() + ": " + Formats.count(totals.transcripts(), "conversation") + " and "
                            + Formats.count(totals.files() - totals.transcripts(), "attachment") + ", "
                            + Formats.size(totals.bytes()));
            label = "";
        }
    }

    private static void describe(Status status, JsonObject document) {
        document.put("machine", status.config().machine())
                .put("heartbeat", status.heartbeat().map(Heartbeat::toJson).orElse(null))
                .put(
                        "last_run",
                        status.lastRun().map(run -> run.addTo(new JsonObject())).orElse(null));
        List<JsonObject> sources = new ArrayList<>();
        status.sources().forEach((source, totals) -> sources.add(totals.addTo(source.toJson())));
        List<JsonObject> imported = new ArrayList<>();
        status.imported()
                .forEach((client, totals) -> imported.add(totals.addTo(new JsonObject().put("client", client))));
        status.total().addTo(document).put("sources", sources).put("imported", imported);
    }

    private static String files(long files, long transcripts) {
        return Formats.count(files, "file") + " (" + Formats.count(transcripts, "transcript") + ")";
    }

    private static String when(Instant time, Clock clock) {
        return Formats.time(time, clock) + " (" + Formats.age(time, clock) + ")";
    }

    private static void row(Invocation invocation, String label, String text) {
        invocation.print(String.format(Locale.ROOT, "%-11s%s", label, text));
    }
}
