package pibmo.recall.agent.verify;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.report.Overview;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.root.MachineName;
import pibmo.recall.agent.root.Marker;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RunId;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.Staging;
import pibmo.recall.agent.stored.FileCopy;
import pibmo.recall.agent.stored.Form;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Runs {@code recall verify} once, on a local root, a consolidated root, or a bare copy of either or of one subtree.
 */
public final class Verification {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Host host;
    private final Root root;
    private final Optional<String> ownMachine;
    private final boolean repair;
    private final RepairSources repairSources;
    private final Listener listener;
    private final List<Flaw> problems = new ArrayList<>();
    private final List<Flaw> repaired = new ArrayList<>();

    private Verification(Host host, Root root, boolean repair, List<Path> otherRoots, Listener listener) {
        this.host = host;
        this.root = root;
        this.ownMachine =
                root.isInitialised() ? Optional.of(ConfigFile.read(root).machine()) : Optional.empty();
        this.repair = repair;
        this.repairSources = new RepairSources(host, root.folder(), otherRoots, listener::warned);
        this.listener = listener;
    }

    /** Writes nothing unless it repairs. Good copies are also looked for in {@code otherRoots}. */
    public static Findings run(Host host, Root root, boolean repair, List<Path> otherRoots, Listener listener)
            throws DiskException {
        Verification verification = new Verification(host, root, repair, otherRoots, listener);
        if (!repair || verification.ownMachine.isEmpty()) {
            return verification.run();
        }
        try (Lock lock = Lock.acquire(root.syncLock(), PATIENCE, listener::waitingForLock)) {
            return verification.run();
        }
    }

    private Findings run() throws DiskException {
        List<Audit> audits = new ArrayList<>();
        for (Subtree subtree : subtrees()) {
            try {
                if (!isOwn(subtree) && !subtree.folder().equals(root.folder())) {
                    subtree.refuseLinks();
                }
                audits.add(withSoundLedger(audit(subtree)));
            } catch (DiskException e) {
                problems.add(Flaw.of(e));
            } catch (Failure e) {
                problems.add(new Flaw(subtree.ledger(), Flaw.Kind.UNREADABLE, e.getMessage()));
            }
        }
        List<Manifest.Item> items = audits.stream()
                .flatMap(audit -> audit.manifest().items().stream())
                .toList();
        long bytes = items.stream().mapToLong(Manifest.Item::length).sum();
        listener.planned(bytes);
        List<Hashing.Failed> failures = Hashing.run(audits, listener::reached);
        Forgotten forgotten = failures.isEmpty() ? Forgotten.NOTHING : forgotten(audits);
        List<Hashing.Failed> flawed = failures.stream()
                .filter(failed -> !forgotten.releases(failed.task().item()) || !isAbsent(failed))
                .toList();
        for (Audit audit : audits) {
            settle(
                    audit,
                    flawed.stream()
                            .filter(failed -> failed.task().audit().subtree().equals(audit.subtree()))
                            .toList());
            problems.addAll(audit.judgeTheRest());
        }
        problems.sort(Comparator.comparing(Flaw::kind).thenComparing(Flaw::path));
        return new Findings(
                audits.stream().map(Verification::machineOf).toList(),
                items.size(),
                bytes,
                failures.size() - flawed.size(),
                problems,
                repaired);
    }

    /** A request to forget may not have reached this root yet, so the roots that it exchanges files with count too. */
    private Forgotten forgotten(List<Audit> audits) throws DiskException {
        List<Subtree> subtrees =
                new ArrayList<>(audits.stream().map(Audit::subtree).toList());
        if (ownMachine.isPresent()) {
            subtrees.addAll(new ArchiveReader(root, warning -> {}).subtrees());
        }
        return Forgotten.in(
                Stream.concat(Stream.of(root), Overview.Local.of(host).map(Overview.Local::root).stream())
                        .toList(),
                subtrees);
    }

    /** Or behind, since a forgotten file is not sent on from a root that has lost it. */
    private static boolean isAbsent(Hashing.Failed failed) {
        return failed.task().audit().find(failed.task().item()).isEmpty()
                || failed.flaw().kind() == Flaw.Kind.NOT_ARRIVED;
    }

    private List<Subtree> subtrees() throws DiskException {
        Subtree alone = new Subtree(root.folder());
        if (ownMachine.isEmpty()
                && !Files.exists(root.machines())
                && (Files.isDirectory(alone.ledger()) || Files.exists(alone.heartbeat()))) {
            return List.of(alone);
        }
        List<Subtree> found = root.subtrees();
        for (Path entry : Files.isDirectory(root.machines()) ? Disk.list(root.machines()) : List.<Path>of()) {
            if (!found.contains(new Subtree(entry)) && !Audit.isLitter(String.valueOf(entry.getFileName()))) {
                problems.add(new Flaw(entry, Flaw.Kind.FOREIGN, "it is no machine's folder"));
            }
        }
        List<Subtree> subtrees = Stream.concat(found.stream(), expectedMachine().map(root::subtree).stream())
                .distinct()
                .toList();
        if (subtrees.isEmpty() && ownMachine.isEmpty()) {
            throw new Failure(
                    "there is nothing to verify at " + root.folder() + ": it has no machines/ with a machine in it."
                            + " Connect or mount its disk, or name the right folder with --root.");
        }
        return subtrees;
    }

    /** This machine, if it is known to have written here: its whole folder may be what is lost. */
    private Optional<String> expectedMachine() throws DiskException {
        if (ownMachine.isPresent()) {
            return ownMachine.filter(machine -> Files.exists(root.database()));
        }
        return Optional.of(Marker.isIn(root))
                .filter(marked -> marked)
                .flatMap(marked -> Overview.Local.of(host))
                .filter(local -> Destinations.last(local.root())
                        .filter(last -> last.isAt(root.folder()))
                        .isPresent())
                .map(local -> local.config().machine());
    }

    private Audit audit(Subtree subtree) throws DiskException {
        return Audit.begin(subtree, isOwn(subtree) ? Optional.of(root.staging()) : Optional.empty());
    }

    /** The ledger first, since the lines that come back may record further files. */
    private Audit withSoundLedger(Audit audit) throws DiskException {
        Flaw flaw = audit.judgeLedger().orElse(null);
        if (flaw == null) {
            return audit;
        }
        if (flaw.kind() == Flaw.Kind.WITHHELD) {
            problems.add(flaw);
            return audit;
        }
        Optional<Manifest> donor = repairSources.betterLedger(audit, machineOf(audit), forgotten(List.of(audit)));
        if (donor.isPresent()) {
            Flaw.Kind kind = flaw.kind() == Flaw.Kind.GAP ? Flaw.Kind.MISSING : flaw.kind();
            flaw = new Flaw(
                    flaw.path(),
                    kind,
                    flaw.detail(),
                    Optional.of(Disk.parentOf(donor.get().months().get(0).path())));
        }
        if (!repair || (donor.isEmpty() && !canDoWithoutDamagedLines(audit))) {
            problems.add(flaw);
            return audit;
        }
        try (Repair mender = repairOf(audit)) {
            if (donor.isPresent()) {
                Set<RelativePath> hopeless = donor.get().items().stream()
                        .filter(item -> staysLacking(audit, item))
                        .map(Manifest.Item::stored)
                        .collect(Collectors.toSet());
                mender.ledger(
                        donor.get().months(),
                        entry -> entry.sequence() <= audit.sequenceDue()
                                && !(entry.change().state() instanceof State.Stored stored
                                        && hopeless.contains(stored.path())));
            } else {
                mender.ledger(audit.manifest().months(), entry -> true);
            }
        }
        Audit again = audit(audit.subtree());
        Optional<Flaw> left = again.judgeLedger();
        if (left.isPresent()
                && repairSources
                        .betterLedger(again, machineOf(again), forgotten(List.of(again)))
                        .isPresent()) {
            problems.add(flaw.adding("some of them are about files that have no good copy"));
        } else {
            left.ifPresent(problems::add);
            repaired.add(flaw);
        }
        return again;
    }

    /** Whether a copy lacks a file that no repair will bring, so that its ledger must not get that file's lines. */
    private boolean staysLacking(Audit audit, Manifest.Item item) {
        return audit.isCopy()
                && !audit.has(item)
                && (audit.isWithheld(item)
                        || repairSources.goodCopy(audit, machineOf(audit), item).isEmpty());
    }

    /** Only once a sync has recorded their files again: until then, the damage is what tells it to. */
    private static boolean canDoWithoutDamagedLines(Audit audit) {
        return audit.manifest().damagedLines() > 0 && !audit.hasUnrecordedBytes();
    }

    /** The later versions first, since repairing one may be all that the patches on it need. */
    private void settle(Audit audit, List<Hashing.Failed> failures) throws DiskException {
        List<Hashing.Failed> latestFirst = failures.stream()
                .sorted(Comparator.comparing(
                        failed -> -failed.task().item().first().sequence()))
                .toList();
        int repairedBefore = repaired.size();
        try (Repair mender = repair && !failures.isEmpty() ? repairOf(audit) : null) {
            for (Hashing.Failed failed : latestFirst) {
                if (repaired.size() > repairedBefore
                        && isSoundPatch(audit, failed.task().item())) {
                    repaired.add(failed.flaw().adding("that version was repaired"));
                } else {
                    settle(mender, audit, failed.task().item(), failed.flaw());
                }
            }
        }
        repaired.subList(repairedBefore, repaired.size()).sort(Comparator.comparing(Flaw::path));
    }

    private static boolean isSoundPatch(Audit audit, Manifest.Item item) {
        return audit.files().formOf(item.stored()).equals(Optional.of(Form.PATCH))
                && audit.judge(item, new Chunks(offset -> {})).isEmpty();
    }

    private void settle(@Nullable Repair mender, Audit audit, Manifest.Item item, Flaw found) {
        Optional<FileCopy> copy =
                found.kind().isMendable() ? repairSources.goodCopy(audit, machineOf(audit), item) : Optional.empty();
        Flaw flaw = found.withGoodCopy(copy.map(FileCopy::place));
        if (mender == null || copy.isEmpty()) {
            problems.add(flaw);
            return;
        }
        try {
            Optional<Path> saved = mender.file(item, audit.find(item), copy.get());
            repaired.add(saved.map(place -> flaw.adding("what was there is now " + NameBytes.textOf(place)))
                    .orElse(flaw));
        } catch (DiskException e) {
            problems.add(flaw.adding("the repair failed: " + e.advice()));
        } catch (ChangedWhileRead e) {
            problems.add(flaw.adding("the good copy changed while it was read"));
        }
    }

    /** In a copy, its staging folder is dated so long ago that it passes for no rival writer's. */
    private Repair repairOf(Audit audit) {
        Path staging = audit.isCopy() ? audit.subtree().staging(RunId.make(Instant.EPOCH)) : root.staging();
        return new Repair(audit, new Staging(staging), host);
    }

    private boolean isOwn(Subtree subtree) {
        return ownMachine.map(root::subtree).equals(Optional.of(subtree));
    }

    /** A subtree that was copied alone may lie in a folder of any name. */
    private static String machineOf(Audit audit) {
        boolean amongMachines =
                audit.subtree().folder().endsWith("machines/" + audit.subtree().name());
        return audit.heartbeat()
                .map(Heartbeat::machine)
                .filter(name -> !amongMachines && MachineName.isValid(name))
                .orElse(audit.subtree().name());
    }
}
