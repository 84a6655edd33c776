package pibmo.recall.history.blame;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.changes.Call;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Prompts;
import pibmo.recall.host.Host;

/** Decides from the evidence which conversations made a commit or a line. */
public final class Blame {
    /** A conversation whose edits made a smaller share of a commit's lines may only have the same boilerplate. */
    private static final double LEAST_SHARE = 0.2;

    private static final Pattern FILE_AND_LINE = Pattern.compile("(.+?)(?::|#L)(\\d{1,9})(?:[:-]L?\\d*)?");

    private final Host host;
    private final SearchIndex index;
    private final Path folder;
    private final EvidenceFinder evidence;
    private final Map<Path, Git> repositories = new HashMap<>();
    private final Map<Long, List<Prompts.Prompt>> prompts = new HashMap<>();

    /** Takes a folder of the repository, from which relative paths start. */
    public Blame(Host host, SearchIndex index, Path folder, Filter filter) {
        this.host = host;
        this.index = index;
        this.folder = folder;
        this.evidence = new EvidenceFinder(index, filter);
    }

    /** Takes a commit, a range of which {@code most} commits count, or FILE:LINE. */
    public List<Attribution> of(String typed, int most) {
        Matcher line = FILE_AND_LINE.matcher(typed.strip());
        if (line.matches()) {
            Path file = line.group(1).startsWith("~")
                    ? host.path(line.group(1))
                    : folder.resolve(line.group(1)).normalize();
            return List.of(ofLine(typed.strip(), file, Integer.parseInt(line.group(2))));
        }
        Git git = gitAt(folder);
        return git.resolve(typed.strip(), most).stream()
                .map(hash -> ofCommit(git, git.commit(hash)))
                .toList();
    }

    private Attribution ofCommit(Git git, Commit commit) {
        SameProject project = new SameProject(index, git, git.filesOf(commit.hash()));
        List<Attribution.Author> authors = authorsOf(commit, git.changedLines(commit.hash()), project);
        Optional<Attribution.Author> guess = authors.isEmpty()
                ? evidence.lastCallBefore(commit.authored(), git.top())
                        .map(call -> author(
                                call,
                                "was going on in this project shortly before; nothing else ties it to the commit",
                                call.time()))
                : Optional.empty();
        return new Attribution(Optional.of(commit), Optional.empty(), authors, guess);
    }

    /** The conversation that committed comes first. Each line counts for the first author that made it. */
    private List<Attribution.Author> authorsOf(Commit commit, ChangedLines changed, SameProject project) {
        Map<Long, List<EvidenceFinder.Edit>> edits =
                evidence.editsOf(changed, project, commit.authored(), commit.authored()).stream()
                        .collect(Collectors.groupingBy(
                                edit -> topOf(edit.call()), LinkedHashMap::new, Collectors.toList()));
        Set<ChangedLines.Line> left = new HashSet<>(changed.lines());
        List<Attribution.Author> authors = new ArrayList<>();
        evidence.committerOf(commit, project).ifPresent(one -> {
            List<EvidenceFinder.Edit> own = edits.getOrDefault(topOf(one.call()), List.of());
            long count = countIn(left, own);
            String ran = one.printedHash()
                    ? "ran the git commit that printed this hash"
                    : "ran a git commit with this subject at that time";
            authors.add(author(
                    one.call(),
                    ran + (count == 0 ? "" : ", and " + share(count, changed)),
                    largest(own, left).map(Call::time).orElse(one.call().time())));
            own.forEach(edit -> left.removeAll(edit.lines()));
        });
        while (!left.isEmpty() && !edits.isEmpty()) {
            List<EvidenceFinder.Edit> most =
                    Collections.max(edits.values(), Comparator.comparingLong(own -> countIn(left, own)));
            long count = countIn(left, most);
            if (count < LEAST_SHARE * changed.lines().size()) {
                break;
            }
            Call call = largest(most, left).orElseThrow();
            authors.add(author(call, share(count, changed), call.time()));
            most.forEach(edit -> left.removeAll(edit.lines()));
        }
        return authors;
    }

    /** The edit that wrote the line, or else the authors of its commit. */
    private Attribution ofLine(String place, Path file, int number) {
        WorkingLine line = WorkingLine.of(file, number, this::gitAt);
        Git git = gitAt(Disk.parentOf(file));
        Optional<Attribution> whole = line.origin().map(origin -> ofCommit(git, git.commit(origin.commit())));
        Optional<Commit> commit = whole.flatMap(Attribution::commit);
        List<Attribution.Author> ofCommit = whole.map(Attribution::authors).orElse(List.of());
        ChangedLines.Line wanted = ChangedLines.Line.of(line.path(), true, line.text());
        Set<String> files = new HashSet<>(git.filesOf(commit.map(Commit::hash).orElse("HEAD")));
        files.add(line.path());
        Instant now = host.clock().instant();
        Optional<Attribution.Author> writer = evidence
                .editsOf(
                        new ChangedLines(Set.of(wanted), Set.of()),
                        new SameProject(index, git, files),
                        commit.map(Commit::authored).orElse(now),
                        commit.map(Commit::committed).orElse(now))
                .stream()
                .map(EvidenceFinder.Edit::call)
                .filter(call -> line.isTelling()
                        || ofCommit.stream().anyMatch(one -> one.conversation().number() == topOf(call)))
                .findFirst()
                .map(call -> author(call, "wrote this line", call.time()));
        List<Attribution.Author> authors = writer.map(List::of)
                .orElseGet(() -> ofCommit.stream()
                        .map(one -> new Attribution.Author(
                                one.conversation(),
                                one.ref(),
                                one.time(),
                                one.evidence() + "; no recorded edit has this line",
                                one.request()))
                        .toList());
        return new Attribution(
                commit,
                Optional.of(new Attribution.SourceLine(place, line.shown())),
                authors,
                whole.flatMap(Attribution::guess).filter(guess -> authors.isEmpty()));
    }

    /** With the last request for work before a time. */
    private Attribution.Author author(Call call, String reason, Instant askedBefore) {
        Conversation top = index.topOf(call.conversation().number());
        List<Prompts.Prompt> before = prompts.computeIfAbsent(top.number(), key -> Prompts.of(index, top)).stream()
                .filter(prompt -> !prompt.turn().time().isAfter(askedBefore))
                .toList();
        Optional<Prompts.Prompt> request = before.stream()
                .filter(prompt -> prompt.asksForWork() && !prompt.isAside())
                .reduce((earlier, later) -> later)
                .or(() -> before.stream().findFirst());
        return new Attribution.Author(top, call.ref(), call.time(), reason, request);
    }

    private static String share(long count, ChangedLines changed) {
        return "made " + Formats.number(count) + " of "
                + Formats.count(changed.lines().size(), "compared line");
    }

    private static long countIn(Set<ChangedLines.Line> lines, List<EvidenceFinder.Edit> edits) {
        return edits.stream()
                .flatMap(edit -> edit.lines().stream())
                .filter(lines::contains)
                .distinct()
                .count();
    }

    private static Optional<Call> largest(List<EvidenceFinder.Edit> edits, Set<ChangedLines.Line> lines) {
        return edits.stream()
                .max(Comparator.comparingLong(edit -> countIn(lines, List.of(edit))))
                .map(EvidenceFinder.Edit::call);
    }

    private long topOf(Call call) {
        return index.row(call.conversation().number()).topKey();
    }

    private Git gitAt(Path place) {
        return repositories.computeIfAbsent(place, unknown -> new Git(host, place));
    }
}
