package pibmo.recall.doctor;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;
import pibmo.recall.rootcheck.Guard;
import pibmo.recall.rootcheck.Placement;
import pibmo.recall.rootcheck.Risk;
import pibmo.recall.rootcheck.Trust;

/** Checks where the root lies, and who can get at it. */
record RootChecks(Host host, Root root, Config config, Remedies remedies) {
    /** Why the root cannot be looked into at all, if it cannot. */
    static Optional<Finding> obstacle(Root root, Remedies remedies) {
        if (Files.isDirectory(root.folder()) && !Files.isExecutable(root.folder())) {
            return Optional.of(Finding.fail(
                    "root", "you cannot enter " + root.folder(), "chmod 700 " + ShellWord.quote(root.folder())));
        }
        if (root.isInitialised() || Files.exists(root.machines())) {
            return Optional.empty();
        }
        return Optional.of(Finding.fail(
                "root",
                "there is no archive at " + root.folder() + ". If it is on a disk that is not connected, connect that."
                        + " Otherwise the remedy starts a new archive; add --exclude for what must stay out",
                remedies.install()));
    }

    Finding placement() {
        Placement placement = Guard.examine(host, root.folder());
        String move =
                Finding.byHand("Move " + root.folder() + " to a local disk, then: recall install --root NEW-PLACE");
        if (!placement.isLocal()) {
            String risks = placement.risks().stream().map(Risk::description).collect(Collectors.joining("; "));
            String text = placement.reasons().get(0) + ". Risks: " + risks;
            return config.forced()
                    ? Finding.warn("placement", "accepted with --force, although " + text, move)
                    : Finding.fail("placement", text, move);
        }
        return placement.inMemory()
                ? Finding.warn("placement", "the archive is in memory (tmpfs), and will not outlive a reboot", move)
                : Finding.ok("placement", "the archive is on a local disk");
    }

    /** The top folder decides who else gets in. Below it, what matters is that a run can write. */
    Finding permissions() throws DiskException {
        String folder = ShellWord.quote(root.folder());
        if (Trust.doubtAboutFolder(host, root.folder()).equals(Optional.of(Trust.Doubt.OTHER_OWNER))) {
            return Finding.fail(
                    "permissions",
                    "the archive belongs to another user",
                    "sudo chown -R " + host.kernel().userId() + " " + folder);
        }
        Subtree subtree = root.subtree(config.machine());
        Optional<Path> closed = Stream.of(
                        root.folder(),
                        root.database(),
                        root.syncLock(),
                        subtree.folder(),
                        subtree.ledger(),
                        subtree.folder().resolve(Subtree.RAW))
                .filter(path -> Files.exists(path) && !Files.isWritable(path))
                .findFirst();
        if (closed.isPresent()) {
            return Finding.fail(
                    "permissions",
                    closed.get() + " cannot be written",
                    "chmod -R u+rwX " + folder + "  # or mount its disk for writing");
        }
        int others = FileStat.ofTarget(root.folder()).permissions() & 077;
        if (others == 0) {
            return Finding.ok("permissions", "only you can enter the archive");
        }
        return (others & 022) != 0
                ? Finding.fail("permissions", "other users can change the archive", "chmod 700 " + folder)
                : Finding.warn("permissions", "other users can look into the archive", "chmod 700 " + folder);
    }
}
