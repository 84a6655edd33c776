package pibmo.recall.history.blame;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.history.changes.Call;
import pibmo.recall.history.changes.CommitCall;
import pibmo.recall.history.changes.FileEdit;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.TurnLocation;

/** Looks in the conversations for what ties one to a commit. It keeps what it has read, for the next commit. */
final class EvidenceFinder {
    /** Subjects recur, and other conversations print hashes too, so a command counts only this near to the commit. */
    private static final Duration NEAR = Duration.ofMinutes(10);

    /** An older edit was most likely committed before, and this commit only repeats or moves it. */
    private static final Duration OLDEST_EDIT = Duration.ofDays(14);

    /** Clocks differ, and git keeps whole seconds. */
    private static final Duration SLACK = Duration.ofMinutes(1);

    private static final Duration GUESS = Duration.ofMinutes(30);

    /** A call that ran {@code git commit} for the commit, and whether it printed the commit's own hash. */
    record Committer(Call call, boolean printedHash) {}

    /** The changed lines that one call made. */
    record Edit(Call call, Set<ChangedLines.Line> lines) {}

    private final SearchIndex index;
    private final Scope scope;
    private final Map<Long, List<Call>> calls = new HashMap<>();

    EvidenceFinder(SearchIndex index, Filter filter) {
        this.index = index;
        this.scope = index.scope(filter);
    }

    /** The one that printed the hash, or else the nearest in time with the subject. */
    Optional<Committer> committerOf(Commit commit, SameProject project) {
        Instant from = commit.authored().minus(NEAR);
        Instant to = commit.authored().plus(NEAR);
        List<Call> near = index.rows(Filter.NONE).stream()
                .filter(row -> overlaps(row, from, to))
                .flatMap(row -> callsIn(row.key()).stream())
                .filter(call -> !call.ended().isBefore(from)
                        && !call.time().isAfter(commit.authored().plus(SLACK)))
                .toList();
        boolean rewritten = !commit.authored().equals(commit.committed());
        List<Committer> found = new ArrayList<>();
        for (CommitCall one : CommitCall.among(index, near)) {
            boolean printedHash =
                    one.printed().stream().anyMatch(printed -> commit.hash().startsWith(printed.hash()));
            // Another hash is another commit with the same subject, unless this one was rebased or amended since.
            if (printedHash
                    || (one.hasSubject(commit.subject())
                            && (rewritten || one.printed().isEmpty())
                            && isIn(project, one.call().conversation().number()))) {
                found.add(new Committer(one.call(), printedHash));
            }
        }
        return found.stream()
                .min(Comparator.comparing((Committer one) -> !one.printedHash)
                        .thenComparing(one -> Duration.between(one.call.ended(), commit.authored())
                                .abs()));
    }

    /** The edits in the two weeks before {@code authored}, and up to {@code until}, that made any of the lines. The latest first. */
    List<Edit> editsOf(ChangedLines changed, SameProject project, Instant authored, Instant until) {
        Instant from = authored.minus(OLDEST_EDIT);
        Instant to = until.plus(SLACK);
        Set<String> paths = changed.paths();
        Map<TurnLocation, Call> candidates = new HashMap<>();
        index.toolUse().conversationsNaming(paths).stream()
                .filter(conversation -> overlaps(index.row(conversation), from, to) && isIn(project, conversation))
                .flatMap(conversation -> callsIn(conversation).stream())
                .filter(call -> !call.failed()
                        && call.time().isAfter(from)
                        && call.time().isBefore(to))
                .filter(call -> call.files().stream()
                        .anyMatch(file -> file.edited()
                                && inRepository(file.path(), paths).isPresent()))
                .forEach(call -> candidates.put(call.turn(), call));
        List<Edit> edits = new ArrayList<>();
        index.read(candidates.keySet(), (place, turn) -> {
            Call call = requireNonNull(candidates.get(place));
            Set<ChangedLines.Line> lines = new HashSet<>();
            for (FileEdit edit : FileEdit.of(turn)) {
                call.files().stream()
                        .filter(file -> edit.concerns(file.path()))
                        .flatMap(file -> inRepository(file.path(), paths).stream())
                        .forEach(path -> changed.madeBy(edit, path).forEach(lines::add));
            }
            if (!lines.isEmpty()) {
                edits.add(new Edit(call, lines));
            }
        });
        edits.sort(Comparator.comparing((Edit edit) -> edit.call.time())
                .thenComparing(edit -> edit.call.ref())
                .reversed());
        return edits;
    }

    /** The last call before a time in any conversation of the project around a folder, if that was shortly before. */
    Optional<Call> lastCallBefore(Instant time, String folder) {
        return index.rows(Filter.inFolder(folder)).stream()
                .filter(row -> overlaps(row, time.minus(GUESS), time))
                .flatMap(row -> callsIn(row.key()).stream())
                .filter(call ->
                        call.time().isAfter(time.minus(GUESS)) && !call.time().isAfter(time))
                .max(Comparator.comparing(Call::time));
    }

    /** Worktrees and clones lie elsewhere, so a path is known by its end. */
    static Optional<String> inRepository(String file, Set<String> paths) {
        String rest = file;
        while (!paths.contains(rest) && rest.contains("/")) {
            rest = rest.substring(rest.indexOf('/') + 1);
        }
        return Optional.of(rest).filter(paths::contains);
    }

    private boolean isIn(SameProject project, long conversation) {
        return project.admits(conversation, callsIn(conversation));
    }

    private boolean overlaps(ConversationRow row, Instant from, Instant to) {
        return row.last() >= from.toEpochMilli() && row.first() <= to.toEpochMilli() && scope.admits(row.key());
    }

    private List<Call> callsIn(long conversation) {
        return calls.computeIfAbsent(
                conversation,
                key -> Call.allIn(index, key).stream()
                        .filter(call -> scope.admits(call.turn()))
                        .toList());
    }
}
