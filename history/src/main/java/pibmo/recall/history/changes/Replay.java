package pibmo.recall.history.changes;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Follows the calls about a file in their order, and notes each state that the file gets. */
final class Replay {
    /** The parser leaves this in the place of most of a text of many megabytes. */
    private static final Pattern SHORTENED = Pattern.compile(" \\[\\d+ bytes left out] ");

    private static final int SHORTEST_SHORTENED = 1 << 18;

    private static final String PRINTED = "printed";

    /** One path on two machines is two files. */
    private record Place(String machine, String path) {}

    private final List<FileVersion> versions = new ArrayList<>();
    private final Map<Place, Integer> latest = new HashMap<>();
    private final Map<Place, Instant> lastSeen = new HashMap<>();

    List<FileVersion> versions() {
        return versions;
    }

    void backUp(Call nearest, RecordedFiles.Backup backup) {
        add(new FileVersion(
                backup.path(),
                backup.time(),
                nearest.conversation(),
                nearest.ref(),
                "file history",
                FileVersion.State.EXACT,
                backup.time(),
                Optional.of(backup.content())));
    }

    void read(Call call, String path, Optional<String> recorded, Optional<String> printed) {
        if (recorded.isPresent()) {
            add(call, path, "read", FileVersion.State.EXACT, recorded);
        } else if (printed.isPresent()
                && !contentOf(call, path).map(String::strip).equals(printed.map(String::strip))) {
            add(call, path, PRINTED, FileVersion.State.REPLAYED, printed);
        }
    }

    /** Takes the contents before and after the call, where the client has recorded them. */
    void edit(Call call, String path, FileEdit edit, Optional<String> before, Optional<String> after) {
        if (before.isPresent()) {
            add(new FileVersion(
                    path,
                    call.time(),
                    call.conversation(),
                    call.ref(),
                    "before a change",
                    FileVersion.State.EXACT,
                    call.time(),
                    before));
        }
        Optional<String> base = contentOf(call, path);
        if (edit instanceof FileEdit.Write write) {
            add(call, path, "write", FileVersion.State.EXACT, after.or(() -> Optional.of(write.content())));
        } else if (after.isPresent()) {
            add(call, path, "edit", FileVersion.State.EXACT, after);
        } else if (edit instanceof FileEdit.Replace replace) {
            add(
                    call,
                    path,
                    "edit",
                    before.isPresent() ? FileVersion.State.EXACT : FileVersion.State.REPLAYED,
                    base.flatMap(replace::applyTo));
        } else if (edit instanceof FileEdit.Update update) {
            Optional<String> patched = base.filter(content -> update.from().equals(update.path()))
                    .flatMap(content -> Patches.apply(update, content));
            add(call, path, "patch", FileVersion.State.REPLAYED, patched);
        } else {
            FileVersion.State state =
                    edit instanceof FileEdit.Delete ? FileVersion.State.DELETED : FileVersion.State.LOST;
            add(call, path, call.isShell() ? "shell command" : "edit", state, Optional.empty());
        }
    }

    private Optional<String> contentOf(Call call, String path) {
        return Optional.ofNullable(latest.get(new Place(call.conversation().machine(), path)))
                .flatMap(at -> versions.get(at).content());
    }

    private void add(Call call, String path, String how, FileVersion.State state, Optional<String> content) {
        Optional<String> whole = content.filter(text ->
                text.length() < SHORTEST_SHORTENED || !SHORTENED.matcher(text).find());
        boolean isLost = whole.isEmpty() && state != FileVersion.State.DELETED;
        Instant basis = state == FileVersion.State.REPLAYED && !how.equals(PRINTED)
                ? lastSeen.getOrDefault(new Place(call.conversation().machine(), path), call.ended())
                : call.ended();
        add(new FileVersion(
                path,
                call.ended(),
                call.conversation(),
                call.ref(),
                how,
                isLost ? FileVersion.State.LOST : state,
                basis,
                whole));
    }

    /** Content that the file has already is no new version, but an exact record of it confirms a replay. */
    private void add(FileVersion version) {
        Place place = new Place(version.conversation().machine(), version.path());
        lastSeen.put(place, version.basis());
        Integer at = latest.get(place);
        if (at == null
                || version.content().isEmpty()
                || !versions.get(at).content().equals(version.content())) {
            latest.put(place, versions.size());
            versions.add(version);
        } else if (version.state() == FileVersion.State.EXACT) {
            FileVersion known = versions.get(at);
            versions.set(
                    at,
                    new FileVersion(
                            known.path(),
                            known.time(),
                            known.conversation(),
                            known.ref(),
                            known.how(),
                            version.state(),
                            known.time(),
                            known.content()));
        }
    }
}
