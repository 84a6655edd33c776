package pibmo.recall.cli.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.forgotten.Forgetting;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.cli.archive.ConsolidationStep;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.read.ReadingCommand;
import pibmo.recall.history.index.Index;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.memory.forget.Coverage;
import pibmo.recall.memory.forget.ForgetPlanner;
import pibmo.recall.memory.forget.Forgetter;
import pibmo.recall.server.hook.HookProtocol;
import pibmo.recall.transcript.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows what a request to forget covers, asks, and records it. Also lists and undoes such requests. */
@Command(
        name = "forget",
        description =
                "Take a note, a turn, a conversation, a project, a path or a secret out of every answer. It deletes no file.",
        footer = {"", "Examples:", "  recall forget --secret --yes <<<'correct-horse-battery'", "  recall forget --list"
        })
public final class ForgetCommand extends ReadingCommand {
    private static final int MOST_LINES = 20;
    private static final int MOST_INPUT = 100_000;

    @Parameters(
            arity = "0..1",
            paramLabel = "ID|REF",
            description = "A conversation's id, or the ref of a turn or a note.")
    private String target = "";

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "Every conversation and note of this project, also later ones.")
    private String project = "";

    @Option(names = "--path", paramLabel = "PATH", description = "A stored file or folder, or the client's own.")
    private String path = "";

    @Option(names = "--secret", description = "Read a secret from standard input, and mask it everywhere.")
    private boolean secret;

    @Option(names = "--yes", description = "Do not ask.")
    private boolean yes;

    @Option(names = "--undo", description = "Bring back what is named, as far as its stored files are still there.")
    private boolean undo;

    @Option(names = "--list", description = "List what is forgotten.")
    private boolean list;

    @Override
    protected int run(Invocation invocation, Index index) {
        invocation.document().put("forgotten", List.of()).put("paths", List.of());
        long named = Stream.of(!target.isBlank(), !project.isBlank(), !path.isBlank(), secret, list)
                .filter(given -> given)
                .count();
        if (secret && !target.isBlank()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "--secret takes no argument, since a command line is not private. Run \"recall forget --secret\", and type the secret itself when asked.");
        }
        if (named != 1) {
            throw new Failure(
                    Failure.Kind.USAGE, "give one of an id or a ref, --project, --path, --secret and --list.");
        }
        Forgetter forgetter = new Forgetter(index, HookProtocol.journalOf(invocation.host(), index.root()));
        if (list) {
            report(invocation, "forgotten", forgetter.list(), "");
            return ExitCode.DONE;
        }
        if (index.root().isCopy()) {
            throw new Failure(
                    index.root().folder()
                            + " is a destination, not a machine's own archive. Run this on a machine; the request reaches the others from there.");
        }
        String given = secret ? readSecret(invocation) : "";
        return undo ? undo(invocation, forgetter, given) : forget(invocation, index, forgetter, given);
    }

    private int forget(Invocation invocation, Index index, Forgetter forgetter, String given) {
        Host host = invocation.host();
        Coverage planned = index.read(ready -> {
            ForgetPlanner planner = new ForgetPlanner(host, ready);
            if (!target.isBlank()) {
                return planner.named(target);
            }
            if (secret) {
                return planner.secret(given);
            }
            return project.isBlank() ? planner.path(path) : planner.project(host.path(project));
        });
        planned.addTo(invocation.document());
        print(invocation, "This covers:", planned.lines(), MOST_LINES);
        if (!yes && !isConfirmed(invocation)) {
            throw invocation.canAsk()
                    ? Failure.declined("nothing was forgotten.")
                    : new Failure(Failure.Kind.USAGE, "nothing was forgotten. Give --yes to go ahead.");
        }
        publish(invocation, index, forgetter.forget(planned.request()));
        Coverage coverage = planned.afterUnpacking(
                index.root().subtree(ConfigFile.read(index.root()).machine()));
        coverage.addTo(invocation.document());
        report(invocation, "forgotten", List.of(coverage.request()), "Forgotten: ");
        invocation.print("To take that back: recall forget --undo "
                + Text.head(coverage.request().id(), 8));
        boolean isPart = coverage.request().files().stream().noneMatch(Forgetting.File::whole);
        print(
                invocation,
                "It is still on disk in these stored files. If you delete them, no sync brings them back"
                        + (isPart ? ", and everything else in them is lost too:" : ":"),
                coverage.paths().stream().map(NameBytes::textOf).toList(),
                Integer.MAX_VALUE);
        print(
                invocation,
                "These have some of it among other conversations' text:",
                coverage.shared().stream().map(NameBytes::textOf).toList(),
                Integer.MAX_VALUE);
        print(invocation, "The clients' own files may still have it:", coverage.sources(), MOST_LINES);
        if (Destinations.last(index.root()).isPresent()) {
            invocation.print(
                    "Your other machines hide it from their next sync on. The files in their own archives are yours to remove.");
        }
        return ExitCode.DONE;
    }

    private int undo(Invocation invocation, Forgetter forgetter, String given) {
        String typed = (target + project + path).strip();
        List<Forgetting> found = secret
                ? forgetter.list().stream()
                        .filter(request -> request.texts().secrets().stream().anyMatch(digest -> digest.is(given)))
                        .toList()
                : forgetter.named(typed);
        if (found.isEmpty() && !secret) {
            found = forgetter.named(invocation.host().path(typed).toString());
        }
        if (found.isEmpty()) {
            throw new Failure(Failure.Kind.NOT_FOUND, "that is not forgotten. \"recall forget --list\" tells what is.");
        }
        publish(
                invocation,
                forgetter.index(),
                !found.stream().map(forgetter::undo).toList().contains(false));
        report(invocation, "undone", found, "No longer forgotten: ");
        invocation.print("If you have removed its stored files, \"recall verify --repair\" looks for other copies.");
        return ExitCode.DONE;
    }

    private static String readSecret(Invocation invocation) {
        String typed = invocation.canAsk()
                ? invocation.terminal().ask("The secret:").orElse("")
                : new String(invocation.terminal().input(MOST_INPUT, Duration.ofDays(1)), UTF_8);
        return typed.replace("\uFEFF", "").replace("\r\n", "\n").strip();
    }

    private static boolean isConfirmed(Invocation invocation) {
        return invocation.canAsk()
                && invocation
                        .terminal()
                        .ask("Forget it? [y/N]")
                        .filter(answer -> answer.matches("(?i)y|yes"))
                        .isPresent();
    }

    /** Another machine would send a removed file again until the request has reached the destination. */
    private static void publish(Invocation invocation, Index index, boolean recorded) {
        if (!recorded) {
            invocation
                    .terminal()
                    .warning(
                            "the request is safe, but takes effect only once the running sync has ended. Remove no file before that.");
        } else if (!ConsolidationStep.publish(invocation, index.root())) {
            invocation
                    .terminal()
                    .warning(
                            "other machines learn of this only after the next consolidation. Remove no shared file before that.");
        }
    }

    private static void report(Invocation invocation, String field, List<Forgetting> requests, String lead) {
        invocation
                .document()
                .put(field, requests.stream().map(Forgetting::summary).toList());
        for (Forgetting request : requests) {
            invocation.print(lead
                    + (lead.isEmpty()
                            ? Text.head(request.id(), 8) + "  "
                                    + Formats.time(
                                            request.time(), invocation.host().clock()) + "  "
                            : "")
                    + request.kind()
                    + (request.texts().secrets().isEmpty() ? " " : " of ")
                    + request.name());
        }
        if (requests.isEmpty()) {
            invocation.print("Nothing is forgotten.");
        }
    }

    private static void print(Invocation invocation, String heading, List<String> lines, int most) {
        if (!lines.isEmpty()) {
            invocation.print(heading);
            lines.stream().limit(most).forEach(line -> invocation.print("    " + line));
        }
        if (lines.size() > most) {
            invocation.print("    and " + (lines.size() - most) + " more, which --json lists");
        }
    }
}
