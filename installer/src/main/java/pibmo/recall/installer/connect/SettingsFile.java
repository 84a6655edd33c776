package pibmo.recall.installer.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.disk.Stamp;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.host.Links;

/**
 * A client's file, with the copy of it from before Recall's part was added.
 *
 * @param backups a folder outside every source, since settings hold tokens
 */
record SettingsFile(Path path, Path backups) {
    private static final long LARGEST = 128L * 1024 * 1024;

    /** Empty if it is not there. */
    String read() throws DiskException, JsonException {
        return read(path);
    }

    /** The text without Recall's part, to the very byte if nothing else has changed since that was added. */
    String without(String text, List<Edit> edits) throws DiskException, JsonException {
        String original = read(original());
        String less = text;
        for (Edit edit : edits) {
            less = edit.remove(less, original);
        }
        if (less.equals(text)) {
            return text;
        }
        String again = original;
        for (Edit edit : edits) {
            again = edit.isIn(again) ? again : edit.add(again);
        }
        return again.equals(text)
                        || bare(less).equals(bare(original))
                        || (original.isBlank() && less.matches("\\s*+(\\{\\s*+})?\\s*+"))
                ? original
                : less;
    }

    void requireWritable() throws DiskException {
        Path real = Links.resolve(path);
        if (Files.exists(real) && (!Files.isWritable(real) || !Files.isWritable(Disk.parentOf(real)))) {
            throw new DiskException("write", real, new AccessDeniedException(real.toString()));
        }
    }

    /** Remembers the text that {@link #without} is to come back to. */
    void remember(String bare, boolean existed) throws DiskException {
        if (existed) {
            Disk.writeAtomically(original(), bare.getBytes(UTF_8));
        } else {
            forget();
        }
    }

    boolean existedBefore() {
        return Files.exists(original());
    }

    void forget() throws DiskException {
        Disk.delete(original());
    }

    /** Writes through a link, and keeps the mode. Fails if the client has written the file since it was read. */
    void replace(String before, String after) throws DiskException, JsonException {
        Path real = Links.resolve(path);
        Optional<Stamp> old = Stamp.ifPresent(real);
        if (old.isPresent()) {
            Disk.writeAtomically(backup(".before-last-change"), before.getBytes(UTF_8));
        }
        if (after.isEmpty() && !existedBefore()) {
            Disk.delete(real);
            return;
        }
        Disk.createFoldersDurably(Disk.parentOf(real));
        // The rules keep a name of this kind out of the archive.
        Path draft =
                real.resolveSibling(".recall-draft-" + ProcessHandle.current().pid());
        try {
            try (OpenFile out = OpenFile.create(draft)) {
                out.write(UTF_8.encode(after), 0);
                Disk.setPermissions(draft, old.map(Stamp::permissions).orElse(0600));
                out.sync();
            }
            if (!read().equals(before)) {
                throw new JsonException("its client has just changed it");
            }
            Disk.replace(draft, real);
            Disk.syncFolder(Disk.parentOf(real));
        } finally {
            Disk.delete(draft);
        }
    }

    private Path original() {
        return backup(".before-connect");
    }

    private Path backup(String suffix) {
        return backups.resolve(
                RunningHash.digits(path.toString().getBytes(UTF_8), 8) + "-" + path.getFileName() + suffix);
    }

    private static String read(Path file) throws DiskException, JsonException {
        Optional<Stamp> stamp = Stamp.ifPresent(Links.resolve(file));
        if (stamp.filter(found -> !found.isRegular() || found.size() > LARGEST).isPresent()) {
            throw new JsonException("it is not a file of at most 128 MiB");
        }
        try {
            return stamp.isEmpty()
                    ? ""
                    : UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(Disk.readAll(file)))
                            .toString();
        } catch (CharacterCodingException e) {
            throw new JsonException("it is not UTF-8");
        }
    }

    /** Without the line breaks that an edit can leave: at the end, and in JSON before a closing bracket. */
    private String bare(String text) {
        return (path.toString().endsWith(".json") ? text.replaceAll("\\r?\\n[ \\t]*+(?=[}\\]])", "") : text)
                .stripTrailing();
    }
}
