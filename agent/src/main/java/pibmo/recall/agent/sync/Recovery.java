package pibmo.recall.agent.sync;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import pibmo.recall.agent.catalog.Refill;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.Action;
import pibmo.recall.agent.ledger.Change;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.Source;

/**
 * Deals with bytes that are in the archive but not in the ledger, as a crash leaves them. What matches the source is
 * adopted. Anything else is saved under {@code aside/} before it is cut. Recorded bytes are never touched.
 */
final class Recovery {
    private final Archive archive;
    private final Batch batch;
    private final Chunks chunks = new Chunks(offset -> {});
    private final Map<String, Source> sources;

    Recovery(Archive archive, Batch batch, List<Source> sources) {
        this.archive = archive;
        this.batch = batch;
        this.sources = sources.stream().collect(Collectors.toMap(Source::name, source -> source));
    }

    /** Goes through the whole subtree. */
    void sweep() {
        if (lostLines() > 0) {
            archive.tally()
                    .warn(lostLines() + " of the lines in " + archive.subtree().ledger() + " are damaged or missing."
                            + " The files that they were about stay. Check the disk, and what else writes there.");
        }
        readoptLostVersions();
        List<Version> recorded = archive.catalog().allVersions();
        orNextRun(() -> unpackUnrecorded(recorded));
        recorded.forEach(version -> orNextRun(() -> settleTail(version)));
        batch.commit();
        Set<String> taken = looseNames(recorded);
        for (String top : List.of(Subtree.RAW, Subtree.ODD)) {
            Path folder = archive.subtree().folder().resolve(top);
            if (Files.isDirectory(folder)) {
                orNextRun(() -> sweep(folder, taken));
            }
        }
        batch.commit();
    }

    /** A file's versions, once none of them has an unrecorded tail and nothing unrecorded has taken its name. */
    List<Version> settledVersions(FileId file) throws DiskException {
        List<Version> versions = archive.catalog().versions(file);
        boolean adopted = false;
        for (Version version : versions) {
            adopted |= settleTail(version);
        }
        RelativePath own = StoredNames.own(file);
        if (versions.isEmpty() && isUnrecordedFileOf(file, own)) {
            adopted = adopt(file, own, List.of());
            if (!adopted) {
                setAside(own);
            }
        }
        if (!adopted) {
            return versions;
        }
        batch.commit();
        return archive.catalog().versions(file);
    }

    /** Where the ledger has lost lines, the database's hashes still vouch for the files. */
    private void readoptLostVersions() {
        int found = 0;
        for (Version version :
                archive.catalog().refill().map(Refill::lostVersions).orElse(List.of())) {
            Source source = sources.get(version.file().source());
            try (FileBytes stored = archive.files().open(version.stored())) {
                if (source != null && chunks.startsWith(stored, version.content())) {
                    State state = new State.Stored(version.stored(), version.content(), version.snapshot());
                    batch.note(source, version.file(), Change.of(Action.ADOPTED, state, FileStat.of(stored.path())));
                    found++;
                }
            } catch (DiskException notThere) {
                // Neither the ledger nor the disk has it, so there is nothing to record.
            }
        }
        batch.commit();
        if (found > 0) {
            archive.tally()
                    .warn("the ledger had lost its lines about " + found + " stored files, which are now recorded"
                            + " again. Find out what changed "
                            + archive.subtree().ledger() + ".");
        }
    }

    /** Where the ledger has lost lines about a packed file, its bytes become plain, and are settled like any others. */
    private void unpackUnrecorded(List<Version> recorded) throws DiskException {
        Map<RelativePath, Long> lengths = new HashMap<>();
        recorded.forEach(version -> lengths.put(version.stored(), version.length()));
        for (RelativePath stored : archive.files().allPacked()) {
            if (archive.files()
                    .headerOf(stored)
                    .filter(header -> header.content().length() > lengths.getOrDefault(stored, -1L))
                    .isPresent()) {
                orNextRun(() -> archive.unpacker().unpack(stored));
            }
        }
    }

    private void sweep(Path folder, Set<String> taken) throws DiskException {
        for (Path entry : Disk.list(folder)) {
            RelativePath stored = RelativePath.between(archive.subtree().folder(), entry);
            if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                orNextRun(() -> sweep(entry, taken));
            } else if (!taken.contains(looseName(stored)) && Files.isRegularFile(entry, NOFOLLOW_LINKS)) {
                orNextRun(() -> settleFile(stored));
            }
        }
    }

    private void settleFile(RelativePath stored) throws DiskException {
        Optional<FileId> owner = StoredNames.owner(stored);
        if (owner.filter(batch::hasNoteOn).isPresent()) {
            batch.commit();
        }
        if (owner.isPresent() && adopt(owner.get(), stored, archive.catalog().versions(owner.get()))) {
            batch.commitIfFull();
        } else if (archive.staging().wasLeftBehind()) {
            setAside(stored);
        } else {
            // No run was interrupted, so this is not ours to move. It may be all that a lost ledger left.
            archive.tally()
                    .warn(
                            stored
                                    + " is in the archive but not in its ledger, and is left as it is. If you put it there, move it out.");
        }
    }

    /** Tells whether a tail was adopted. */
    private boolean settleTail(Version version) throws DiskException {
        Path place = archive.subtree().locate(version.stored());
        if (FileStat.ifPresent(place)
                .filter(stat -> stat.isRegular() && stat.size() > version.length())
                .isEmpty()) {
            return false;
        }
        try (OpenFile stored = OpenFile.extend(place)) {
            // If the recorded part is damaged, the recorded length may be wrong too, and cutting there unsafe.
            if (!chunks.startsWith(stored, version.content())) {
                return false;
            }
            if (adopt(version.file(), version.stored(), List.of())) {
                return true;
            }
            archive.unpacker().unpackPatchesOn(version.stored(), version.length());
            Path staged = archive.staging().newPath();
            try (OpenFile tail = OpenFile.create(staged)) {
                chunks.copyTail(stored, version.length(), tail);
                tail.sync();
            }
            Path saved = archive.aside().take(staged, version.stored(), "tail-from-" + version.length());
            stored.cutTo(version.length());
            stored.sync();
            warnAside("the end of " + version.stored(), saved);
            return false;
        }
    }

    /** Records a stored file whole, if it is vouched for and repeats none of the other versions. */
    private boolean adopt(FileId file, RelativePath stored, List<Version> others) throws DiskException {
        Source source = sources.get(file.source());
        if (source == null) {
            return false;
        }
        try (OpenFile found = OpenFile.read(archive.subtree().locate(stored))) {
            Path original = file.path().in(source.folder());
            boolean matches = startsWith(original, found);
            // With no run interrupted, what a damaged ledger does not record is what its lost lines did.
            if (!matches && (lostLines() == 0 || archive.staging().wasLeftBehind())) {
                return false;
            }
            Comparison comparison = Comparison.of(found, found.size(), others, archive.subtree(), chunks);
            if (!others.isEmpty() && !(comparison.decision() instanceof Decision.Fork)) {
                return false;
            }
            found.sync();
            Disk.syncFoldersAbove(List.of(found.path()), archive.root().folder());
            State state = new State.Stored(stored, comparison.content(), false);
            batch.note(source, file, Change.of(Action.ADOPTED, state, FileStat.of(matches ? original : found.path())));
            return true;
        } catch (ChangedWhileRead e) {
            return false;
        }
    }

    private boolean startsWith(Path original, OpenFile found) throws DiskException {
        if (!Files.isRegularFile(original, NOFOLLOW_LINKS)) {
            return false;
        }
        try (OpenFile source = OpenFile.read(original)) {
            return chunks.agree(source, found, found.size());
        }
    }

    private long lostLines() {
        return archive.catalog().refill().map(Refill::lostLines).orElse(0L);
    }

    private void setAside(RelativePath stored) throws DiskException {
        archive.unpacker().unpackPatchesOn(stored, 0);
        warnAside(stored.text(), archive.aside().take(archive.subtree().locate(stored), stored, "unrecorded"));
    }

    private void warnAside(String what, Path saved) {
        archive.tally()
                .warn(what + " is not in the ledger, and no source has the same bytes. It is saved as "
                        + NameBytes.textOf(saved) + ".");
    }

    private boolean isUnrecordedFileOf(FileId file, RelativePath own) {
        return Files.isRegularFile(archive.subtree().locate(own), NOFOLLOW_LINKS)
                && StoredNames.owner(own).equals(Optional.of(file))
                && !looseNames(archive.catalog().allVersions()).contains(looseName(own));
    }

    private static Set<String> looseNames(List<Version> versions) {
        return versions.stream().map(version -> looseName(version.stored())).collect(Collectors.toSet());
    }

    /** So that a recorded file never passes for a stray. */
    private static String looseName(RelativePath stored) {
        return NameBytes.loosen(stored.text());
    }

    private void orNextRun(Attempt attempt) {
        try {
            attempt.run();
        } catch (DiskException e) {
            archive.staging().leaveForNextRun();
            archive.tally().warn("while looking for what an interrupted run left: " + e.advice());
        }
    }

    @FunctionalInterface
    private interface Attempt {
        void run() throws DiskException;
    }
}
