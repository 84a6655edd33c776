package pibmo.recall.memory.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;

/** Writes a vault's files, each atomically and durably. The caller holds the lock. */
record VaultFiles(Workspace workspace) {
    private static final Pattern DRAFT = Pattern.compile("\\..+\\.(?:md|json|gitignore)\\.\\p{XDigit}{8}\\.tmp");

    /**
     * Replaces the files in the map's order. All targets are checked and all drafts written before the first is
     * renamed, so a link in the way or a full disk changes no file.
     */
    void write(Map<Path, String> files) throws DiskException {
        for (Path file : files.keySet()) {
            workspace.requireInside(Disk.parentOf(file));
            FileStat.ifPresent(file).ifPresent(stat -> workspace.requireRegular(file, stat));
        }
        Map<Path, Path> targetsByDraft = new LinkedHashMap<>();
        try {
            for (Map.Entry<Path, String> file : files.entrySet()) {
                Path target = file.getKey();
                createFolder(Disk.parentOf(target));
                Path draft = target.resolveSibling("." + target.getFileName() + "." + VaultText.randomHex(8) + ".tmp");
                targetsByDraft.put(draft, target);
                writeDraft(draft, file.getValue(), FileStat.ifPresent(target));
            }
            for (Map.Entry<Path, Path> rename : targetsByDraft.entrySet()) {
                Disk.replace(rename.getKey(), rename.getValue());
                // One by one, since an old index must outlast a crash until its summaries are in the pages.
                Disk.syncFolder(Disk.parentOf(rename.getValue()));
            }
        } finally {
            for (Path draft : targetsByDraft.keySet()) {
                Disk.delete(draft);
            }
        }
    }

    void createFolder(Path folder) throws DiskException {
        Disk.createFoldersDurably(workspace.requireInside(folder));
    }

    /** Removes the drafts of a writer that was killed, before somebody commits them. */
    void removeDrafts() throws DiskException {
        List<Path> entries = new ArrayList<>(workspace.walk(workspace.daily()));
        for (Path folder : List.of(workspace.vault(), workspace.pages(), workspace.local())) {
            entries.addAll(workspace.list(folder));
        }
        for (Path entry : entries) {
            if (DRAFT.matcher(String.valueOf(entry.getFileName())).matches()
                    && Files.isRegularFile(entry, NOFOLLOW_LINKS)) {
                Disk.delete(entry);
            }
        }
    }

    private static void writeDraft(Path draft, String text, Optional<FileStat> replaced) throws DiskException {
        try (OpenFile out = OpenFile.create(draft)) {
            out.write(ByteBuffer.wrap(text.getBytes(UTF_8)), 0);
            if (replaced.isPresent()
                    && replaced.get().permissions() != FileStat.of(draft).permissions()) {
                Disk.setPermissions(draft, replaced.get().permissions());
            }
            out.sync();
        }
    }
}
