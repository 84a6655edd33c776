package pibmo.recall.agent.consolidate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.disk.SyncGroup;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.Copier;
import pibmo.recall.agent.store.DiskListing;
import pibmo.recall.agent.store.FilePlacer;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.host.Host;

/** Brings one stored file at the destination up to its recorded content. It never forks, and never sends damage. */
final class Sender {
    /** Windows and OneDrive refuse these, so a further hop may drop the file although the destination holds it. */
    private static final Pattern UNPORTABLE =
            Pattern.compile("(?i)[<>:\"|?*\\\\\\x00-\\x1f]|[. ](/|$)|/(con|prn|aux|nul|com\\d|lpt\\d)(\\.|/|$)");

    private interface Check {
        boolean passes(OpenFile copy) throws DiskException;
    }

    private final Subtree here;
    private final Subtree there;
    private final Claim claim;
    private final VerifiedCache verified;
    private final ConsolidationTally tally;
    private final Chunks chunks;
    private final Copier copier;
    private final SyncGroup group;
    private final FilePlacer placer;
    private final List<Path> unsynced = new ArrayList<>();

    Sender(
            Subtree here,
            Subtree there,
            Claim claim,
            VerifiedCache verified,
            ConsolidationTally tally,
            Chunks chunks,
            Host host) {
        this.here = here;
        this.there = there;
        this.claim = claim;
        this.verified = verified;
        this.tally = tally;
        this.chunks = chunks;
        this.copier = new Copier(claim.staging(), chunks);
        this.group = new SyncGroup(host);
        this.placer = new FilePlacer(there, true, copier, group, host.clock());
    }

    /** Whether the file is certainly right, without reading it. */
    boolean isVouchedFor(Manifest.Item item, DiskListing.Found found) {
        return found.holdsAtLeast(item.length())
                && verified.vouchFor(
                        there.locate(found.place()),
                        found.stat(),
                        item.content().sha256());
    }

    /** Throws {@link ChangedWhileRead} if the local file is not what the ledger records. */
    void send(Manifest.Item item, Optional<DiskListing.Found> found) throws DiskException, ChangedWhileRead {
        Optional<DiskListing.Found> plain = found.filter(file -> file.stat().isRegular());
        if (plain.isPresent() && plain.get().stat().size() == item.length() && confirm(item, plain.get())) {
            return;
        }
        Optional<DiskListing.Found> shorter = plain.filter(file -> file.stat().size() < item.length());
        try (FileBytes local = StoredFiles.of(here).open(item.stored())) {
            // Hashed before any of it leaves, since a cloud client uploads even what is staged and then discarded.
            RunningHash hash = new RunningHash();
            chunks.hashOn(local, hash, shorter.map(file -> file.stat().size()).orElse(0L));
            RunningHash prefix = hash.copy();
            chunks.hashOn(local, hash, item.length());
            if (!hash.content().equals(item.content())) {
                throw new ChangedWhileRead();
            }
            claim.stake();
            if (shorter.isPresent() && begins(local, shorter.get())) {
                extend(local, item, there.locate(shorter.get().place()), prefix);
            } else {
                create(local, item, found);
            }
        }
    }

    /** Makes all that was sent durable. */
    void finish(Runnable step) throws DiskException {
        for (Path folder : Disk.foldersAbove(unsynced, there.folder())) {
            group.addFolder(folder);
            step.run();
        }
        group.flush();
        unsynced.clear();
    }

    private boolean confirm(Manifest.Item item, DiskListing.Found found) throws DiskException {
        Path place = there.locate(found.place());
        if (!matches(place, copy -> chunks.startsWith(copy, item.content()))) {
            return false;
        }
        // An interrupted run may have written it.
        group.addFile(place);
        unsynced.add(place);
        verified.issueForFound(place, found.stat(), item.content().sha256());
        return true;
    }

    private boolean begins(FileBytes local, DiskListing.Found found) throws DiskException {
        return matches(
                there.locate(found.place()),
                copy -> chunks.agree(local, copy, found.stat().size()));
    }

    /** A copy that cannot be read counts as damaged, unless it is only withheld: that says nothing of its content. */
    private static boolean matches(Path place, Check check) throws DiskException {
        try (OpenFile copy = OpenFile.read(place)) {
            return check.passes(copy);
        } catch (DiskException e) {
            if (!e.path().equals(place) || e.isWithheld()) {
                throw e;
            }
            return false;
        }
    }

    private void extend(FileBytes local, Manifest.Item item, Path place, RunningHash prefix)
            throws DiskException, ChangedWhileRead {
        long held = prefix.length();
        try {
            copier.extend(local, place, prefix, item.content());
            group.addFile(place);
        } catch (ChangedWhileRead e) {
            Copier.takeBack(place, held);
            throw e;
        } catch (DiskException cannotAppend) {
            // Some mounts write a file only from its start. The new one begins with every byte of the old.
            Path staged = copier.stage(local, item.content(), group);
            group.flush();
            Disk.replace(staged, place);
        }
        done(item, place, item.length() - held);
    }

    private void create(FileBytes local, Manifest.Item item, Optional<DiskListing.Found> altered)
            throws DiskException, ChangedWhileRead {
        FilePlacer.Filed filed = placer.put(local, item, altered.map(DiskListing.Found::place));
        Path place = there.locate(filed.place());
        filed.displaced().ifPresent(saved -> tally.setAside(place, saved));
        if (filed.obstacle().isPresent()) {
            tally.warn(item.stored() + " is kept as " + place + ", since its own path cannot be held there: "
                    + filed.obstacle().get() + ".");
        } else if (UNPORTABLE.matcher(item.stored().text()).find()) {
            tally.warn(
                    item.stored() + " has a name that Windows and OneDrive refuse. If the destination is carried on to"
                            + " either, \"recall verify\" on the far copy shows whether it arrived.");
        }
        done(item, place, item.length());
    }

    private void done(Manifest.Item item, Path place, long bytes) throws DiskException {
        long size = FileStat.of(place).size();
        if (size != item.length()) {
            throw new DiskException(
                    "write",
                    place,
                    new IOException("I/O error: it has " + size + " of its " + item.length() + " bytes"));
        }
        unsynced.add(place);
        verified.issueForWritten(place, item.content().sha256());
        tally.sent(bytes);
    }
}
