package pibmo.recall.history.restore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.disk.SyncGroup;
import pibmo.recall.history.kept.KeptFile;
import pibmo.recall.history.kept.KeptFiles;
import pibmo.recall.host.Links;

/** One file on its way back. It is checked and written beside its place first, and never takes the place of another. */
final class FileRestore {
    private static final List<String> JOURNALS = List.of("-wal", "-journal");

    private final Path place;
    private final Path draft;
    private Restored.Outcome outcome;

    private FileRestore(Path place) {
        this.place = place;
        // The rules keep a name of this kind out of the archive, and no client reads it.
        this.draft = place.resolveSibling(
                ".recall-draft-" + RunningHash.digits(NameBytes.encode(NameBytes.textOf(place)), 12) + "-"
                        + ProcessHandle.current().pid());
        this.outcome = new Restored.Outcome(place, Restored.Fate.RESTORED, "");
    }

    /** For a file that the client has under another name. */
    static FileRestore needless(Path place) {
        return new FileRestore(place).settle(Restored.Fate.PRESENT, "the client has moved or compressed it to here");
    }

    /** For a file that would have the client resume a later state than the one that is asked for. */
    static FileRestore later(Path place) {
        return new FileRestore(place)
                .settle(
                        Restored.Fate.LEFT,
                        "the client would resume from it, and it may have later turns. For the earlier state, restore with --to DIR.");
    }

    /** For a small file that is made up rather than kept. One that is there is left as it is. */
    static FileRestore ofText(Path place, String text, boolean dryRun, SyncGroup group) {
        FileRestore restore = new FileRestore(place);
        try {
            if (FileStat.ifPresent(place).isPresent()) {
                return restore.settle(Restored.Fate.PRESENT, "");
            }
            if (!dryRun) {
                try (OpenFile out = restore.begin()) {
                    out.write(UTF_8.encode(text), 0);
                }
                group.addFile(restore.draft);
            }
            return restore;
        } catch (DiskException e) {
            return restore.settle(Restored.Fate.FAILED, e.advice());
        }
    }

    static FileRestore of(KeptFiles kept, KeptFile file, Path place, Request request, Instant now, SyncGroup group) {
        FileRestore restore = new FileRestore(place);
        try {
            if (restore.isFree(file, request.asOf().isPresent())) {
                restore.stage(kept, file, request.dryRun(), now);
                if (!request.dryRun()) {
                    group.addFile(restore.draft);
                }
            }
            return restore;
        } catch (IOException e) {
            boolean inTarget = e instanceof DiskException known
                    && !known.path().toString().contains("/machines/" + file.machine() + "/");
            return restore.settle(
                    Restored.Fate.FAILED,
                    inTarget
                            ? ((DiskException) e).advice()
                            : "the archive's copy, " + file.state().path() + " of " + file.machine() + ", is "
                                    + (e instanceof NoSuchFileException
                                            ? "missing"
                                            : "damaged (" + e.getMessage() + ")")
                                    + ". Run \"recall verify --repair\", or pick an earlier state with --as-of.");
        }
    }

    Restored.Outcome outcome() {
        return outcome;
    }

    void withhold(String why) {
        if (outcome.fate() == Restored.Fate.RESTORED) {
            settle(Restored.Fate.FAILED, why);
        }
    }

    /** Gives the drafts their names, once their bytes are durable. The names are durable at the group's next flush. */
    static void publish(List<FileRestore> restores, SyncGroup group) {
        try {
            group.flush();
        } catch (DiskException e) {
            restores.forEach(restore -> restore.withhold(e.advice()));
        }
        restores.forEach(restore -> restore.publish(group));
    }

    private void publish(SyncGroup group) {
        try {
            if (outcome.fate() == Restored.Fate.RESTORED) {
                Disk.renameBesideOthers(draft, place);
                group.addFolder(Disk.parentOf(place));
            }
        } catch (DiskException e) {
            settle(Restored.Fate.FAILED, e.advice());
        }
    }

    private boolean isFree(KeptFile file, boolean exactly) throws DiskException {
        if (FileStat.ifPresent(place).isPresent()) {
            Content content = file.state().content();
            Path real = Links.resolve(place);
            boolean holds = new Chunks(offset -> {}).holds(real, content);
            boolean longer = holds && FileStat.of(real).size() > content.length();
            if (holds && !(longer && exactly)) {
                settle(Restored.Fate.PRESENT, longer ? "it has more than the archive's copy" : "");
            } else if (file.state().snapshot()) {
                settle(
                        Restored.Fate.LEFT,
                        "a database is there. For the archive's snapshot of it, restore with --to DIR.");
            } else {
                settle(
                        Restored.Fate.LEFT,
                        "it differs from the archive's copy. Run \"recall sync\" to keep it too, and restore that copy with --to DIR.");
            }
            return false;
        }
        for (String suffix : JOURNALS) {
            Path journal = place.resolveSibling(place.getFileName() + suffix);
            if (FileStat.ifPresent(journal).isPresent()) {
                settle(
                        Restored.Fate.LEFT,
                        journal
                                + " is left from another database, and SQLite would apply it to this one. Move it away, and restore again.");
                return false;
            }
        }
        return true;
    }

    private void stage(KeptFiles kept, KeptFile file, boolean dryRun, Instant now) throws IOException {
        try (InputStream in = kept.open(file, file.state());
                OpenFile out = dryRun ? null : begin()) {
            RunningHash hash = new RunningHash();
            byte[] chunk = new byte[64 * 1024];
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                if (out != null) {
                    out.write(ByteBuffer.wrap(chunk, 0, count), hash.length());
                }
                hash.add(ByteBuffer.wrap(chunk, 0, count));
            }
            if (!hash.content().equals(file.state().content())) {
                throw new IOException("its hash is not the ledger's");
            }
            if (out != null) {
                if (GeminiTimestamp.isNeededBy(file)) {
                    GeminiTimestamp.give(out, file.path().text().endsWith(".jsonl"), now);
                }
                Disk.setPermissions(draft, file.line().change().permissions() | 0600);
            }
        }
    }

    private OpenFile begin() throws DiskException {
        Disk.createFoldersDurably(Disk.parentOf(place));
        Disk.delete(draft);
        return OpenFile.create(draft);
    }

    private FileRestore settle(Restored.Fate fate, String message) {
        outcome = new Restored.Outcome(place, fate, message);
        try {
            Disk.delete(draft);
        } catch (DiskException e) {
            // Then it could not be made either.
        }
        return this;
    }
}
