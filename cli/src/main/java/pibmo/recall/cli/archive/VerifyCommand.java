package pibmo.recall.cli.archive;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.verify.Findings;
import pibmo.recall.agent.verify.Flaw;
import pibmo.recall.agent.verify.Verification;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.cli.terminal.ProgressListener;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Checks the stored files against the ledger, and prints the flaws. */
@Command(
        name = "verify",
        description =
                "Read every stored file, and check it against the hash that was recorded for it. Also takes a destination, or a copy of the archive.",
        footer = {
            "",
            "Examples:",
            "  recall verify",
            "  recall verify --root ~/Dropbox/recall",
            "  recall verify --repair --from /mnt/backup/recall",
            "",
            "Exits 1 if any recorded byte is not there. Without --repair it writes nothing."
        })
public final class VerifyCommand extends Subcommand {
    private static final int MOST_SHOWN = 100;

    @Option(
            names = "--repair",
            description =
                    "Bring good copies from the destination, this machine's archive or the client. Damaged bytes are kept aside.")
    private boolean repair;

    @Option(
            names = "--from",
            paramLabel = "DIR",
            description = "A further archive or destination to look for good copies in.")
    private List<String> from = new ArrayList<>();

    @Override
    protected int run(Invocation invocation) throws DiskException {
        new Findings(List.of(), 0, 0, 0, List.of(), List.of())
                .addTo(invocation.document())
                .put("ok", false);
        Root root = invocation
                .findRoot(repair ? RootChoice.Purpose.WRITE : RootChoice.Purpose.READ)
                .root();
        List<Path> otherRoots = from.stream().map(invocation.host()::path).toList();
        for (Path other : otherRoots) {
            if (new Root(other).subtrees().isEmpty() && !Files.isDirectory(new Subtree(other).ledger())) {
                throw new Failure(
                        "--from " + other
                                + " has no machines/ with a machine in it. Name an archive or a destination, or a copy of one.");
            }
        }
        Findings findings;
        try (ProgressListener listener = new ProgressListener(invocation.terminal(), "Verifying")) {
            findings = Verification.run(invocation.host(), root, repair, otherRoots, listener);
        }
        findings.addTo(invocation.document());
        list(invocation, findings.repaired(), "repaired, was ", "from ");
        list(invocation, findings.problems(), "", "good copy: ");
        summarise(invocation, root, findings);
        return findings.isOk() ? ExitCode.DONE : ExitCode.FAILED;
    }

    private static void list(Invocation invocation, List<Flaw> flaws, String prefix, String beforeCopy) {
        int most = invocation.verbose() ? flaws.size() : MOST_SHOWN;
        flaws.stream().limit(most).forEach(flaw -> {
            invocation.print(prefix + flaw.kind().words() + ": " + NameBytes.textOf(flaw.path()));
            invocation.print("    " + flaw.detail());
            flaw.goodCopy().ifPresent(copy -> invocation.print("    " + beforeCopy + NameBytes.textOf(copy)));
        });
        if (flaws.size() > most) {
            invocation.print("... and " + Formats.number(flaws.size() - most) + " more, which --verbose lists.");
        }
    }

    private void summarise(Invocation invocation, Root root, Findings findings) {
        invocation.print("Checked " + Formats.count(findings.files(), "file") + " (" + Formats.size(findings.bytes())
                + ") of " + Formats.count(findings.machines().size(), "machine") + " in " + root.folder());
        Map<Flaw.Kind, Long> counts = findings.problems().stream()
                .collect(Collectors.groupingBy(Flaw::kind, TreeMap::new, Collectors.counting()));
        List<String> parts =
                new ArrayList<>(List.of(findings.isOk() ? "Every file is intact" : "Not every file is intact"));
        if (findings.removed() > 0) {
            parts.add("apart from " + Formats.count(findings.removed(), "forgotten file") + " that you removed");
        }
        if (!findings.repaired().isEmpty()) {
            parts.add(Formats.number(findings.repaired().size()) + " repaired");
        }
        counts.forEach((kind, count) -> parts.add(Formats.number(count) + " " + kind.words()));
        invocation.print("  " + String.join("; ", parts) + ".");
        if (!repair
                && findings.problems().stream().anyMatch(flaw -> flaw.goodCopy().isPresent())) {
            invocation.print("  Run the same command with --repair to put the good copies in their place.");
        }
        if (findings.problems().stream()
                .anyMatch(flaw -> flaw.kind().isMendable() && flaw.goodCopy().isEmpty())) {
            invocation.print(
                    "  No good copy of some files was found. Name a backup with --from DIR. For another machine's file, run this on that machine.");
            invocation.print(
                    "  If the damage is in a database or the ledger, \"recall sync --rescan\" stores again what the clients still have.");
        }
    }
}
