package pibmo.recall.agent.pack;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.SyncGroup;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.agent.store.NameCheck;
import pibmo.recall.agent.stored.Encoder;
import pibmo.recall.agent.stored.Form;
import pibmo.recall.agent.stored.PackHeader;
import pibmo.recall.agent.stored.PackedFile;
import pibmo.recall.agent.stored.StoredFiles;

/**
 * Packs files, and commits them in the one order that survives a crash at any point: data, sync, read back, the root's format,
 * rename, sync of the folders, log, and only then the removal of the earlier form.
 *
 * <p>Recorded bytes never change, so the sync's lock is needed only for the commit, and no sync waits for compression.
 */
final class PackBatch {
    /** A form that saves less than this share is not worth its decoding. */
    private static final double LEAST_SAVING = 0.1;

    private static final int MOST_FILES = 200;
    private static final long MOST_BYTES = 64L * 1024 * 1024;

    private record Staged(Candidate version, List<Candidate> bases, PackHeader header, Path path, long saved) {
        RelativePath stored() {
            return version.item().stored();
        }
    }

    private final PackRun run;
    private final StoredFiles files;
    private final PackLog log;
    private final SyncGroup group;
    private final Chunks chunks = new Chunks(offset -> {});
    private final List<Staged> staged = new ArrayList<>();
    private long stagedBytes;

    PackBatch(PackRun run, PackLog log) {
        this.run = run;
        this.files = run.files();
        this.log = log;
        this.group = new SyncGroup(run.host());
    }

    /** Takes a base that is known to be sound: a patch on a damaged one would be lost with the base's repair. */
    void add(Candidate version, Optional<Candidate> base, LongConsumer reached) throws DiskException {
        RelativePath stored = version.item().stored();
        PackHeader header = PackPlan.headerOf(version, base);
        Path path = run.staging().newPath();
        try {
            Path earlier = encode(stored, header, path, reached);
            long size = FileStat.of(path).size();
            if (size > version.size() * (1 - LEAST_SAVING) || !canHold(stored, header.form())) {
                log.left(stored, header);
                run.staging().discard(path);
                return;
            }
            Disk.setModified(path, FileStat.of(earlier).modified());
            group.addFile(path);
            readBack(path, stored, header, earlier);
            long saved = version.size() - size;
            version.packedAs(base, size);
            staged.add(new Staged(version, version.chain(), header, path, saved));
            stagedBytes += size;
        } catch (DiskException e) {
            run.staging().discard(path);
            throw e;
        }
    }

    /** Whether it is large enough, or holds room that the next file may need. */
    boolean isFullBefore(Candidate next) {
        return staged.size() >= MOST_FILES
                || stagedBytes >= MOST_BYTES
                || (!staged.isEmpty()
                        && !run.staging().space().isFor(next.item().length()));
    }

    void commit() throws DiskException {
        if (staged.isEmpty()) {
            log.write();
            return;
        }
        group.flush();
        try (Lock lock = run.lockOutSyncs()) {
            run.markPacked();
            List<Staged> placed = place();
            log.write();
            for (Staged one : placed) {
                try {
                    removeOtherForms(one);
                    run.count(one.saved());
                } catch (DiskException e) {
                    run.fail(one.version().item(), "packed", e);
                }
            }
        }
        staged.clear();
        stagedBytes = 0;
    }

    /** Returns the file that was read. */
    private Path encode(RelativePath stored, PackHeader header, Path path, LongConsumer reached) throws DiskException {
        try (FileBytes content = files.open(stored);
                FileBytes base = files.openBase(stored, header);
                Encoder encoder = new Encoder(content, header, base);
                OpenFile out = OpenFile.create(path)) {
            // The ledger may have lost a line, and the bytes that only this form holds must not go with it.
            if (content instanceof PackedFile packed
                    && !packed.header().content().equals(header.content())) {
                throw DiskException.damage(content.path(), "it holds other bytes than the ledger records");
            }
            encoder.writeTo(out, reached);
            return content.path();
        }
    }

    private void readBack(Path path, RelativePath stored, PackHeader header, Path earlier) throws DiskException {
        try (PackedFile packed = files.openPacked(path, stored)) {
            if (!chunks.startsWith(packed, header.content())) {
                throw DiskException.damage(earlier, "its bytes do not have the recorded SHA-256");
            }
        }
    }

    /** The ending may make its name too long, or that of a folder beside it. Such a file stays plain. */
    private boolean canHold(RelativePath stored, Form form) {
        Path place = files.locate(stored, form);
        return NameCheck.isShortEnough(form.placeOf(stored))
                && !Files.isDirectory(place)
                && Disk.foldersAbove(List.of(place), files.subtree().folder()).stream()
                        .noneMatch(Files::isRegularFile);
    }

    /** Returns the files that are durable in their places. */
    private List<Staged> place() throws DiskException {
        Forgotten forgotten = Forgotten.in(run.root());
        List<Staged> placed = new ArrayList<>();
        for (Staged one : staged) {
            try {
                if (isStillWanted(one, forgotten)) {
                    Disk.createFolders(Disk.parentOf(placeOf(one)));
                    // What lies there is an interrupted run's, and the form that counts is another.
                    Disk.replace(one.path(), placeOf(one));
                    log.packed(one.stored(), one.header(), one.version().size());
                    placed.add(one);
                }
            } catch (DiskException e) {
                run.fail(one.version().item(), "packed", e);
            }
            run.staging().discard(one.path());
        }
        group.addFoldersAbove(
                placed.stream().map(this::placeOf).toList(), files.subtree().folder());
        group.flush();
        return placed;
    }

    private boolean isStillWanted(Staged one, Forgotten forgotten) throws DiskException {
        return one.version().isAsFound(files)
                && canHold(one.stored(), one.header().form())
                && Stream.concat(Stream.of(one.version()), one.bases().stream())
                        .noneMatch(version -> forgotten.releases(version.item()));
    }

    private Path placeOf(Staged one) {
        return files.locate(one.stored(), one.header().form());
    }

    /** An interrupted run's leftover goes for good first. It may be of a shorter state, and would count once the plain file is gone. */
    private void removeOtherForms(Staged one) throws DiskException {
        Path plain = files.locate(one.stored(), Form.PLAIN);
        for (Form form : files.packedFormsOf(one.stored())) {
            if (form != one.header().form()) {
                Disk.delete(files.locate(one.stored(), form));
                if (files.isFile(plain)) {
                    Disk.syncFolder(Disk.parentOf(files.locate(one.stored(), form)));
                }
            }
        }
        Disk.delete(plain);
    }
}
