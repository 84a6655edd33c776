package pibmo.recall.installer.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.SettingsParser;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Links;

/**
 * Reads and replaces a client's file, and keeps the copy of it from before Recall's part was added.
 *
 * @param backups a folder outside every source, since settings hold tokens
 */
record SettingsFile(Path path, Path backups) {
    private static final long LARGEST = 128L * 1024 * 1024;

    /** How long a file that looks half-written must stay the same to be taken as it is. */
    private static final Duration REST = Duration.ofMillis(300);

    /**
     * The file and its copy. Each is empty if it is not there.
     *
     * @param original the text that {@link #without} comes back to
     */
    record State(Optional<String> text, Optional<String> original) {
        String content() {
            return text.orElse("");
        }
    }

    /** Empty if it is not there. */
    String read() throws DiskException, JsonException {
        return read(path).orElse("");
    }

    /** Reads the file and its copy. Empty while a client is in the middle of writing the file in place. */
    Optional<State> readAtRest() throws DiskException, JsonException {
        Optional<FileStat> stat = FileStat.ifPresent(Links.resolve(path));
        try {
            Optional<String> text = read(path);
            if (text.isEmpty() || looksWhole(text.get())) {
                return Optional.of(new State(text, read(original())));
            }
        } catch (JsonException e) {
            // It may be cut short for the moment. If it stays so, the edit says what is wrong with it.
        }
        LockSupport.parkNanos(REST.toNanos());
        State state = new State(read(path), read(original()));
        return FileStat.ifPresent(Links.resolve(path)).equals(stat) ? Optional.of(state) : Optional.empty();
    }

    /** Adds Recall's part, or brings it up to date. */
    State connected(State before, List<Edit> edits) throws JsonException {
        String text = before.content();
        if (hasAll(text, edits)) {
            return before;
        }
        String bare = without(before, edits);
        boolean existed = !bare.isEmpty() || (bare.equals(text) ? before.text() : before.original()).isPresent();
        for (Edit edit : edits) {
            text = edit.update(text, before.original().orElse(""));
        }
        return new State(Optional.of(text), Optional.of(bare).filter(copy -> existed));
    }

    /** Takes Recall's part out, and with it a file that was made for it. */
    State disconnected(State before, List<Edit> edits) throws JsonException {
        String text = before.content();
        // A file that does not name Recall need not even parse.
        String bare = text.toLowerCase(Locale.ROOT).contains(Connector.NAME) ? without(before, edits) : text;
        return bare.equals(text)
                ? before
                : new State(
                        Optional.of(bare)
                                .filter(rest ->
                                        !rest.isEmpty() || before.original().isPresent()),
                        Optional.empty());
    }

    static boolean hasAll(String text, List<Edit> edits) throws JsonException {
        for (Edit edit : edits) {
            if (!edit.isIn(text)) {
                return false;
            }
        }
        return true;
    }

    Failure refusal(JsonException cause) {
        return new Failure(
                "cannot edit " + path + ": " + cause.getMessage()
                        + ". It is unchanged. Correct it there, and run the command again.",
                cause);
    }

    /** The text without Recall's part, to the very byte if nothing else has changed since that was added. */
    private String without(State state, List<Edit> edits) throws JsonException {
        String text = state.content();
        String original = state.original().orElse("");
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

    /** Writes the file and its copy. Returns false, with both as they were, if the client has written the file since. */
    boolean replace(State before, State after) throws DiskException {
        Disk.createFoldersDurably(backups);
        // The copy is there for as long as Recall's part is, also after a crash.
        if (after.original().isPresent()) {
            keepOriginal(after);
        }
        if (!before.text().equals(after.text()) && !replaceText(before.text(), after.text())) {
            keepOriginal(before);
            return false;
        }
        if (after.original().isEmpty()) {
            keepOriginal(after);
        }
        return true;
    }

    private void keepOriginal(State state) throws DiskException {
        if (state.original().isPresent()) {
            Disk.writeAtomically(original(), state.original().get().getBytes(UTF_8));
        } else {
            Disk.delete(original());
        }
    }

    /** Writes through a link, and keeps the mode. */
    private boolean replaceText(Optional<String> before, Optional<String> after) throws DiskException {
        Path real = Links.resolve(path);
        if (before.isPresent()) {
            Disk.writeAtomically(backup(".before-last-change"), before.get().getBytes(UTF_8));
        }
        if (after.isEmpty()) {
            boolean unchanged = holds(before);
            if (unchanged) {
                Disk.delete(real);
            }
            return unchanged;
        }
        Disk.createFoldersDurably(Disk.parentOf(real));
        // The rules keep a name of this kind out of the archive.
        Path draft =
                real.resolveSibling(".recall-draft-" + ProcessHandle.current().pid());
        try {
            try (OpenFile out = OpenFile.create(draft)) {
                out.write(UTF_8.encode(after.get()), 0);
                Disk.setPermissions(
                        draft,
                        FileStat.ifPresent(real).map(FileStat::permissions).orElse(0600));
                out.sync();
            }
            if (!holds(before)) {
                return false;
            }
            Disk.replace(draft, real);
            Disk.syncFolder(Disk.parentOf(real));
            return true;
        } finally {
            Disk.delete(draft);
        }
    }

    private boolean holds(Optional<String> text) throws DiskException {
        try {
            return read(path).equals(text);
        } catch (JsonException noLongerText) {
            return false;
        }
    }

    private boolean looksWhole(String text) throws JsonException {
        if (path.toString().endsWith(".json")) {
            new JsonText(text).top();
        } else if (path.toString().endsWith(".toml")) {
            SettingsParser.toml(text);
        }
        return !text.isEmpty();
    }

    private Path original() {
        return backup(".before-connect");
    }

    private Path backup(String suffix) {
        return backups.resolve(
                RunningHash.digits(path.toString().getBytes(UTF_8), 8) + "-" + path.getFileName() + suffix);
    }

    private static Optional<String> read(Path file) throws DiskException, JsonException {
        Optional<FileStat> stat = FileStat.ifPresent(Links.resolve(file));
        if (stat.filter(found -> !found.isRegular() || found.size() > LARGEST).isPresent()) {
            throw new JsonException("it is not a file of at most 128 MiB");
        }
        try {
            return stat.isEmpty()
                    ? Optional.empty()
                    : Optional.of(UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(Disk.readAll(file)))
                            .toString());
        } catch (DiskException e) {
            // An editor can remove a file for a moment as it saves.
            if (e.isAbsence()) {
                return Optional.empty();
            }
            throw e;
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
