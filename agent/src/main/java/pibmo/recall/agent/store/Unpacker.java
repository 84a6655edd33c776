package pibmo.recall.agent.store;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.ChangedWhileRead;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.SyncGroup;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.stored.Form;
import pibmo.recall.agent.stored.PackHeader;
import pibmo.recall.agent.stored.PackedFile;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.host.Host;

/**
 * Makes packed files plain again. A packed form goes only once the plain file is durable and has the right hash. Files can
 * be added without the sync's lock, but are committed under it.
 */
public final class Unpacker {
    /** A file's new plain form, or nothing if it had one already. */
    private record Unpacked(RelativePath stored, Optional<Path> staged) {}

    private final StoredFiles files;
    private final Copier copier;
    private final SyncGroup group;
    private final List<Unpacked> batch = new ArrayList<>();

    public Unpacker(Subtree subtree, Staging staging, Host host) {
        this.files = StoredFiles.of(subtree);
        this.copier = new Copier(staging, new Chunks(offset -> {}));
        this.group = new SyncGroup(host);
    }

    /** Unpacks one file at once, if it is packed. Takes what the ledger records of it. */
    public void unpack(RelativePath stored, Content recorded) throws DiskException {
        add(stored, recorded);
        commit();
    }

    /** Unpacks one file by its own header, for a caller that has no ledger line about it. */
    public void unpack(RelativePath stored) throws DiskException {
        Optional<PackHeader> header = files.headerOf(stored);
        if (header.isPresent()) {
            unpack(stored, header.get().content());
        }
    }

    /** Unpacks the versions that would be lost with all but the first {@code kept} bytes of a file. */
    public void unpackPatchesOn(RelativePath base, long kept) throws DiskException {
        for (RelativePath patch : files.patchesOn(base, kept)) {
            unpack(patch);
        }
    }

    /** Stages the plain form of a file, if it has a packed one. */
    public void add(RelativePath stored, Content recorded) throws DiskException {
        if (files.packedFormsOf(stored).isEmpty()) {
            return;
        }
        try (FileBytes bytes = files.open(stored)) {
            if (!(bytes instanceof PackedFile packed)) {
                requireRecorded(bytes, recorded);
                batch.add(new Unpacked(stored, Optional.empty()));
                return;
            }
            // It is longer if the ledger has lost lines, and those bytes must not be lost with it.
            boolean isLonger = packed.size() > recorded.length();
            if (isLonger) {
                requireRecorded(packed, recorded);
            }
            Path staged = copier.stage(packed, isLonger ? packed.header().content() : recorded);
            Disk.setModified(staged, FileStat.of(packed.path()).modified());
            group.addFile(staged);
            batch.add(new Unpacked(stored, Optional.of(staged)));
        } catch (ChangedWhileRead e) {
            throw DiskException.damage(
                    files.locate(stored, files.formOf(stored).orElse(Form.PLAIN)),
                    "its bytes do not have the recorded SHA-256");
        }
    }

    /** Puts the added files in their places, and then removes their packed forms. */
    public void commit() throws DiskException {
        if (batch.isEmpty()) {
            return;
        }
        List<Unpacked> all = List.copyOf(batch);
        batch.clear();
        group.flush();
        List<Path> places = new ArrayList<>();
        for (Unpacked one : all) {
            places.add(place(one));
        }
        group.addFoldersAbove(places, files.subtree().folder());
        group.flush();
        for (Unpacked one : all) {
            for (Form form : files.packedFormsOf(one.stored())) {
                Disk.delete(files.locate(one.stored(), form));
            }
        }
    }

    private Path place(Unpacked one) throws DiskException {
        Path plain = files.locate(one.stored(), Form.PLAIN);
        // Without a packed form, a sync has unpacked or mended it meanwhile.
        if (one.staged().isPresent() && !files.packedFormsOf(one.stored()).isEmpty()) {
            Disk.createFolders(Disk.parentOf(plain));
            Disk.rename(one.staged().get(), plain);
        } else {
            one.staged().ifPresent(copier.staging()::discard);
            group.addFile(plain);
        }
        return plain;
    }

    private void requireRecorded(FileBytes bytes, Content recorded) throws DiskException, ChangedWhileRead {
        if (!copier.chunks().startsWith(bytes, recorded)) {
            throw new ChangedWhileRead();
        }
    }
}
