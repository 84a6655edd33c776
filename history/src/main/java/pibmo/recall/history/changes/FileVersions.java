package pibmo.recall.history.changes;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.DateParser;
import pibmo.recall.history.search.FileHistory;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.FileChange;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.Edits;

/**
 * Holds the states of a project's file that the archive knows of, in its clones and worktrees too.
 *
 * @param all the oldest first
 * @param namesakes the paths, if the name fits several files that are not one file in several clones
 */
public record FileVersions(String name, List<FileVersion> all, List<String> namesakes, boolean secretsAreForgotten) {
    private static final int MOST_NAMED = 8;
    private static final Pattern HASH = Pattern.compile("\\p{XDigit}{7,64}");

    private record Touch(Call call, FileChange file) {}

    /** Something that happened to the file. */
    private record Happening(Instant time, Consumer<Replay> effect) {}

    /** Takes a path, or its last names. The filter chooses among the versions, which are rebuilt from all conversations. */
    public static FileVersions of(Host host, SearchIndex index, String typed, Filter filter) {
        String suffix = FileHistory.suffixOf(host, typed);
        Scope place = index.scope(filter.ofPlace());
        List<Touch> named = touchesOf(index, suffix);
        Set<String> paths = pathsMeant(
                host,
                index,
                filter.project(),
                suffix,
                named.stream()
                        .filter(touch -> place.admits(touch.call.conversation().number()))
                        .toList());
        StoredCopies copies = new StoredCopies(index.archive());
        List<Happening> happenings = new ArrayList<>();
        named.stream()
                .filter(touch -> paths.contains(touch.file.path()))
                .collect(Collectors.groupingBy(
                        touch -> touch.call.conversation(), LinkedHashMap::new, Collectors.toList()))
                .forEach((conversation, touches) ->
                        happenings.addAll(happeningsIn(index, copies, conversation, touches, paths)));
        Replay replay = new Replay();
        happenings.sort(Comparator.comparing(Happening::time));
        happenings.forEach(happening -> happening.effect.accept(replay));
        Scope scope = index.scope(filter);
        List<FileVersion> versions = replay.versions().stream()
                .filter(version -> scope.admits(version.conversation().number())
                        && filter.covers(version.time().toEpochMilli()))
                .toList();
        if (versions.isEmpty()) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "no conversation wrote, edited or read the whole of " + suffix
                            + (filter.narrowsConversations()
                                    ? " within these filters."
                                    : ". Try fewer of its folders."));
        }
        List<String> files =
                versions.stream().map(FileVersion::path).distinct().sorted().toList();
        return new FileVersions(
                suffix,
                versions,
                areOneFile(index, versions) ? List.of() : files,
                index.archive().forgotten().hasSecrets());
    }

    /** The version with content that a time or the start of a hash names. A day or a second counts to its end. */
    public FileVersion at(String typed, Clock clock) {
        String hash = typed.strip().toLowerCase(Locale.ROOT);
        DateParser dates = new DateParser(clock);
        if (HASH.matcher(hash).matches() && dates.find(typed).isEmpty()) {
            return last(version -> version.sha256().orElse("").startsWith(hash))
                    .orElseThrow(() -> notFound("no version of " + name + " has the hash " + hash));
        }
        DateParser.Span span = dates.parse("--at", typed);
        if (!namesakes.isEmpty()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "several files have that name. Give --project, a version's hash, or one of these paths: "
                            + namesakes.stream().limit(MOST_NAMED).collect(Collectors.joining(", ")));
        }
        Instant end = span.end().equals(span.start()) ? endOfMoment(span.end()) : span.end();
        FileVersion found = last(version -> version.time().isBefore(end))
                .orElseThrow(() -> notFound("the first version of " + name + " is from "
                        + Formats.time(all.get(0).time(), clock)));
        if (found.content().isEmpty()) {
            String earlier = last(version ->
                            version.time().isBefore(end) && version.content().isPresent())
                    .map(version -> ". The last content before that, of " + Formats.time(version.time(), clock)
                            + ", is at --at " + version.shortHash())
                    .orElse("");
            throw notFound(name
                    + (found.state() == FileVersion.State.DELETED
                            ? " was deleted at "
                            : " cannot be rebuilt after the change of ")
                    + Formats.time(found.time(), clock) + " (" + found.ref() + ")" + earlier);
        }
        return found;
    }

    /** How often a forgotten secret is masked in a version's content, which nothing reveals. */
    public long forgottenIn(FileVersion version) {
        return secretsAreForgotten
                ? Pattern.compile("\\[masked]")
                        .matcher(version.content().orElse(""))
                        .results()
                        .count()
                : 0;
    }

    private static Instant endOfMoment(Instant moment) {
        return moment.toEpochMilli() % 1000 == 0 ? moment.plusSeconds(1) : moment.plusMillis(1);
    }

    private Optional<FileVersion> last(Predicate<FileVersion> wanted) {
        return all.stream()
                .filter(wanted)
                .reduce((earlier, later) -> later.time().isBefore(earlier.time()) ? earlier : later);
    }

    private static Failure notFound(String reason) {
        return new Failure(Failure.Kind.NOT_FOUND, reason + ". --versions lists them all.");
    }

    /** A shell command that failed may have changed a file first. */
    private static List<Touch> touchesOf(SearchIndex index, String suffix) {
        return index.toolUse().conversationsNaming(List.of(suffix)).stream()
                .flatMap(conversation -> Call.allIn(index, conversation).stream())
                .filter(call -> call.ran() && (!call.failed() || call.isShell()))
                .flatMap(call -> call.files().stream()
                        .distinct()
                        .filter(file ->
                                file.path().equals(suffix) || file.path().endsWith("/" + suffix))
                        .map(file -> new Touch(call, file)))
                .toList();
    }

    /** Prefers the file in the named project or the working directory, then those at that path from their own folders, and of those this project's. */
    private static Set<String> pathsMeant(
            Host host, SearchIndex index, String project, String suffix, List<Touch> touches) {
        Scope thisProject = index.scope(Filter.inFolder(host.workingDirectory().toString()));
        List<Predicate<Touch>> preferences = List.of(
                touch -> touch.file.path().equals(project + "/" + suffix),
                touch -> touch.file.path().equals(host.path(suffix).toString()),
                touch -> touch.file.path().equals(touch.call.conversation().cwd() + "/" + suffix),
                touch -> thisProject.admits(touch.call.conversation().number()));
        List<Touch> meant = touches;
        for (Predicate<Touch> preferred : preferences) {
            meant = meant.stream().anyMatch(preferred)
                    ? meant.stream().filter(preferred).toList()
                    : meant;
        }
        return meant.stream().map(touch -> touch.file.path()).collect(Collectors.toSet());
    }

    /** Whether the paths are one file in the clones and worktrees of one project. */
    private static boolean areOneFile(SearchIndex index, List<FileVersion> versions) {
        Map<String, String> inProject = new HashMap<>();
        for (FileVersion version : versions) {
            String cwd = version.conversation().cwd();
            if (version.path().startsWith(cwd + "/")) {
                inProject.putIfAbsent(
                        version.path(),
                        index.projects().folderOf(cwd) + version.path().substring(cwd.length()));
            }
        }
        return versions.stream()
                        .map(version -> inProject.getOrDefault(version.path(), version.path()))
                        .distinct()
                        .count()
                == 1;
    }

    private static List<Happening> happeningsIn(
            SearchIndex index, StoredCopies copies, Conversation conversation, List<Touch> touches, Set<String> paths) {
        Map<TurnLocation, Turn> turns = new HashMap<>();
        index.read(
                touches.stream()
                        .flatMap(touch -> Stream.concat(
                                Stream.of(touch.call.turn()),
                                touch.file.edited() ? Stream.empty() : touch.call.outputs().stream()))
                        .distinct()
                        .toList(),
                turns::put);
        RecordedFiles recorded = new RecordedFiles(
                index,
                copies,
                conversation,
                turns.values().stream().map(Turn::call).collect(Collectors.toSet()),
                paths);
        List<Happening> happenings = new ArrayList<>();
        for (RecordedFiles.Backup backup : recorded.backups()) {
            Call nearest = Collections.min(
                    touches.stream().map(Touch::call).toList(),
                    Comparator.comparing(
                            call -> Duration.between(call.time(), backup.time()).abs()));
            happenings.add(new Happening(backup.time(), replay -> replay.backUp(nearest, backup)));
        }
        for (Touch touch : touches) {
            Turn call = turns.get(touch.call.turn());
            if (call != null) {
                happenings.add(
                        new Happening(touch.call.ended(), replay -> follow(replay, touch, call, turns, recorded)));
            }
        }
        return happenings;
    }

    private static void follow(
            Replay replay, Touch touch, Turn call, Map<TurnLocation, Turn> turns, RecordedFiles recorded) {
        String path = touch.file.path();
        if (touch.call.failed()) {
            // A patch that fails changes nothing.
            if (touch.file.edited() && Edits.of(call).patches().isEmpty()) {
                replay.edit(
                        touch.call, path, new FileEdit.Opaque(path, call.text()), Optional.empty(), Optional.empty());
            }
            return;
        }
        if (!touch.file.edited()) {
            Optional<String> printed = Optional.of(touch.call.outputs())
                    .filter(outputs -> outputs.size() == 1)
                    .map(outputs -> turns.get(outputs.get(0)))
                    .flatMap(output -> PrintedFile.in(call, output.text()));
            replay.read(touch.call, path, recorded.contentAfter(call), printed);
            return;
        }
        for (FileEdit edit : FileEdit.of(call)) {
            if (edit.concerns(path)) {
                Optional<String> before = edit instanceof FileEdit.Delete && !touch.call.isShell()
                        ? recorded.contentWhenDeleted(path)
                        : recorded.contentBefore(call);
                replay.edit(touch.call, path, edit, before, recorded.contentAfter(call));
            }
        }
    }
}
