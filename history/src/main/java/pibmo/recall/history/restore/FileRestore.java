package pibmo.recall.history.restore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.disk.SyncGroup;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.source.Redaction;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.history.files.ArchivedFile;
import pibmo.recall.history.files.FileCopies;
import pibmo.recall.host.Links;

/** Puts one file back. It is checked and written beside its place first, and never takes the place of another. */
final class FileRestore {
    private static final List<String> JOURNALS = List.of("-wal", "-journal");

    /** What all the files of one run share. */
    record Run(ArchiveReader archive, Request request, Drafts drafts, SyncGroup group, Instant now) {}

    private final Path place;
    private Optional<Path> draft = Optional.empty();
    private Restored.Outcome outcome;

    private FileRestore(Path place) {
        this.place = place;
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
    static FileRestore ofText(Path folder, RelativePath path, String text, Run run) {
        FileRestore restore = new FileRestore(path.in(folder));
        try {
            if (FileStat.ifPresent(restore.place).isPresent()) {
                return restore.settle(Restored.Fate.PRESENT, "");
            }
            if (!run.request().dryRun()) {
                try (OpenFile out = restore.begin(folder, run)) {
                    out.write(UTF_8.encode(text), 0);
                    run.group().addFile(out.path());
                }
            }
            return restore;
        } catch (DiskException e) {
            return restore.settle(Restored.Fate.FAILED, e.advice());
        }
    }

    static FileRestore of(FileCopies copies, Path folder, RelativePath path, Run run) {
        FileRestore restore = new FileRestore(path.in(folder));
        try {
            if (!run.request().dryRun()) {
                run.drafts().cleanUpBeside(restore.place);
            }
            if (restore.isFree(copies.best(), run.request().asOf().isPresent())) {
                restore.stage(copies, folder, run);
            }
            return restore;
        } catch (DiskException e) {
            return restore.settle(Restored.Fate.FAILED, e.advice());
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
            if (draft.isPresent()) {
                Disk.renameBesideOthers(draft.get(), place);
                group.addFolder(Disk.parentOf(place));
            }
        } catch (DiskException e) {
            settle(Restored.Fate.FAILED, e.advice());
        }
    }

    private boolean isFree(ArchivedFile file, boolean exactly) throws DiskException {
        if (FileStat.ifPresent(place).isPresent()) {
            Content content = file.content().content();
            Path real = Links.resolve(place);
            boolean holds = new Chunks(offset -> {}).holds(real, content);
            boolean longer = holds && FileStat.of(real).size() > content.length();
            if (holds && !(longer && exactly)) {
                settle(Restored.Fate.PRESENT, longer ? "it has more than the archive's copy" : "");
            } else if (file.isSnapshot() && isRedactedOf(real, content)) {
                settle(Restored.Fate.PRESENT, "");
            } else if (file.isSnapshot()
                    && SourceFile.isDatabaseName(file.path().text())) {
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

    private static boolean isRedactedOf(Path live, Content archived) throws DiskException {
        return FileStat.of(live).size() <= Redaction.LARGEST
                && RunningHash.of(Redaction.of(Disk.readAll(live))).equals(archived);
    }

    /** Takes the bytes from the first copy, in either root and of any machine, that has the recorded hash. */
    private void stage(FileCopies copies, Path folder, Run run) throws DiskException {
        ArchivedFile file = copies.best();
        List<DiskException> trouble = new ArrayList<>();
        try (OpenFile out = run.request().dryRun() ? null : begin(folder, run)) {
            boolean found = copies.sourcesOfBest().stream()
                    .anyMatch(source ->
                            run.archive().tryCopies(source, in -> copy(in, out, source.content(), trouble)));
            if (!trouble.isEmpty()) {
                throw trouble.get(0);
            }
            if (!found) {
                settle(
                        Restored.Fate.FAILED,
                        "the archive's copy, " + file.content() + ", is "
                                + (run.archive().locate(file.content()).isEmpty()
                                        ? "missing"
                                        : "damaged (its hash is not the ledger's)")
                                + ". Run \"recall verify --repair\", or pick an earlier state with --as-of.");
            } else if (out != null) {
                finish(file, out, run);
            }
        }
    }

    /** Tells whether there is no need to try another copy. A failure to write goes into {@code trouble}. */
    private static boolean copy(
            SeekableByteChannel in, @Nullable OpenFile out, Content expected, List<DiskException> trouble)
            throws IOException {
        RunningHash hash = new RunningHash();
        ByteBuffer chunk = ByteBuffer.allocate(64 * 1024);
        while (in.read(chunk.clear()) >= 0) {
            try {
                if (out != null) {
                    out.write(chunk.duplicate().flip(), hash.length());
                }
            } catch (DiskException e) {
                return trouble.add(e);
            }
            hash.add(chunk.flip());
        }
        return hash.content().equals(expected);
    }

    private static void finish(ArchivedFile file, OpenFile out, Run run) throws DiskException {
        Optional<Restorer> restorer = file.client().restorer();
        try {
            if (restorer.isPresent()) {
                restorer.get().prepare(file.role(), out, run.now());
            }
        } catch (IOException e) {
            throw e instanceof DiskException known ? known : new DiskException("prepare", out.path(), e);
        }
        Disk.setPermissions(out.path(), file.line().change().permissions() | 0600);
        run.group().addFile(out.path());
    }

    private OpenFile begin(Path folder, Run run) throws DiskException {
        draft = Optional.of(run.drafts().begin(folder, place));
        return OpenFile.create(draft.get());
    }

    private FileRestore settle(Restored.Fate fate, String message) {
        outcome = new Restored.Outcome(place, fate, message);
        try {
            if (draft.isPresent()) {
                Disk.delete(draft.get());
            }
        } catch (DiskException e) {
            // It is tried again at the end of the run.
        }
        draft = Optional.empty();
        return this;
    }
}
