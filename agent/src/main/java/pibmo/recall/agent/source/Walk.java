package pibmo.recall.agent.source;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.Mount;
import pibmo.recall.host.Platform;
import pibmo.recall.rootcheck.Concern;
import pibmo.recall.rootcheck.MountTypes;

/** Goes through sources and applies their rules. Reads folders and stamps, and the first bytes of what may be a core dump. */
public final class Walk {
    /** Hears what the walk finds. */
    public interface Visitor {
        /** Whether an earlier walk kept the file as it is now, so that it need not go through the rules again. */
        default boolean knows(RelativePath path, FileStat stat) {
            return false;
        }

        void kept(SourceFile file);

        /** A folder is about to be listed. It lies at {@code resolved} once links are followed. */
        default void listing(Path folder, Path resolved, FileStat stat) {}

        /** The walk's result depends on this file or link, which an excluded file's name alone does not. */
        default void examined(Path path, Optional<FileStat> stat) {}

        default void excluded(Source source, RelativePath path, boolean wholeFolder, Rule rule) {}

        /** Something was left out that holds nothing to keep, or that must not be read. */
        default void passedOver(String message) {}

        /** Something may hold files to keep, but is out of reach. */
        default void failed(Path path, String message) {}
    }

    private final Host host;
    private final Path root;
    private final Source source;
    private final Rules rules;
    private final Visitor visitor;
    private final List<Path> otherSources;
    private final Map<String, Concern> remoteMounts = new HashMap<>();
    private Predicate<String> wanted = path -> true;

    /** Prepares the walk of one of {@code all} sources; those that lie inside it have walks of their own. */
    public Walk(Host host, Path root, Source source, List<Source> all, UserRules userRules, Visitor visitor) {
        this.host = host;
        this.root = root;
        this.source = source;
        this.rules = new Rules(source, userRules, host);
        this.visitor = visitor;
        this.otherSources =
                all.stream().map(other -> Links.resolve(other.folder())).toList();
        Platform platform = host.platform();
        for (Mount mount : host.kernel().mounts().mounts()) {
            MountTypes.judge(mount, platform).ifPresent(concern -> remoteMounts.put(mount.point(), concern));
        }
    }

    /** The file at a path, if a walk would come to it and keep it. */
    public static Optional<SourceFile> find(
            Host host, Path root, List<Source> sources, UserRules userRules, Path path) {
        List<SourceFile> found = new ArrayList<>();
        for (Source source : sources) {
            Stream.of(source.folder(), Links.resolve(source.folder()))
                    .filter(folder -> path.startsWith(folder) && !path.equals(folder))
                    .findFirst()
                    .map(folder -> RelativePath.between(folder, path))
                    .ifPresent(wanted -> new Walk(host, root, source, sources, userRules, file -> {
                                if (file.path().equals(wanted) && file.stat().isRegular()) {
                                    found.add(file);
                                }
                            })
                            .runOver(List.of(wanted.text())));
        }
        return found.stream().findFirst();
    }

    /** Walks only to the paths that start with one of these texts. */
    public void runOver(List<String> starts) {
        wanted = path -> starts.stream().anyMatch(start -> path.startsWith(start) || start.startsWith(path + "/"));
        run();
    }

    public void run() {
        Path folder = source.folder();
        FileStat stat;
        try {
            stat = FileStat.ofTarget(folder);
            if (!stat.isFolder()) {
                throw new DiskException("list", folder, new NotDirectoryException(folder.toString()));
            }
        } catch (DiskException e) {
            visitor.examined(folder, Optional.empty());
            if (!e.isAbsence()) {
                visitor.failed(folder, e.advice());
            } else if (Files.isSymbolicLink(folder)) {
                dangling(folder);
            } else if (!source.isUsual()) {
                visitor.passedOver("the source " + source.name() + " (" + folder
                        + ") is not there. What was archived from it"
                        + " stays. Bring it back, or run \"recall config remove source " + source.name() + "\".");
            }
            return;
        }
        Optional<String> objection = Source.objectionTo(folder, host, root, List.of(source.layout()));
        if (objection.isPresent()) {
            visitor.failed(
                    folder,
                    "cannot keep " + folder + ": " + objection.get()
                            + ". Move it, or run \"recall config remove source " + source.name() + "\".");
            return;
        }
        folder(folder, Links.resolve(folder), stat, "");
    }

    /** Walks a folder, which lies at {@code resolved} once links are followed. */
    private void folder(Path folder, Path resolved, FileStat stat, String prefix) {
        visitor.listing(folder, resolved, stat);
        List<Path> entries;
        try {
            entries = Disk.list(folder);
        } catch (DiskException e) {
            unreachable(e);
            return;
        }
        List<String> names = entries.stream()
                .map(entry -> NameBytes.textOf(requireNonNull(entry.getFileName())))
                .toList();
        if (!prefix.isEmpty() && excludesProgram(new RelativePath(prefix.substring(0, prefix.length() - 1)), names)) {
            return;
        }
        for (int at = 0; at < entries.size(); at++) {
            Path entry = entries.get(at);
            String path = prefix + names.get(at);
            try {
                if (wanted.test(path)) {
                    entry(entry, resolved.resolve(entry.getFileName()), new RelativePath(path));
                }
            } catch (DiskException e) {
                unreachable(e);
            }
        }
    }

    private void entry(Path entry, Path resolved, RelativePath path) throws DiskException {
        // Before any look at it, since a dead mount may never answer.
        Concern remote = remoteMounts.isEmpty() ? null : remoteMounts.get(resolved.toString());
        if (remote != null && !rules.isFollowed(path)) {
            if (!excludesFolder(path)) {
                visitor.passedOver("did not enter " + NameBytes.textOf(entry) + ": " + remote.reason()
                        + ". Exclude it, or add it as a source of its own.");
            }
            return;
        }
        FileStat stat = FileStat.of(entry);
        if (stat.isFolder()) {
            if (!otherSources.contains(resolved) && !excludesFolder(path)) {
                folder(entry, resolved, stat, path + "/");
            }
        } else if (stat.isLink() && rules.isFollowed(path)) {
            if (!excludesFolder(path)) {
                linkedFolder(entry, path);
            }
        } else if (!isJournalOfDatabase(path)) {
            file(entry, path, stat);
        }
    }

    private void file(Path entry, RelativePath path, FileStat stat) throws DiskException {
        if (stat.isRegular()
                && !SourceFile.isDatabaseName(path.text())
                && !rules.isExcludedByUser(path)
                && visitor.knows(path, stat)) {
            visitor.examined(entry, Optional.of(stat));
            return;
        }
        Rule rule = rules.forFile(path);
        if (!rule.keeps()) {
            visitor.excluded(source, path, false, rule);
        } else if (stat.isRegular() || stat.isLink()) {
            SourceFile file = SourceFile.of(source, path, rule, stat);
            file.parts().forEach(part -> visitor.examined(part.location(), Optional.of(part.stat())));
            if (ContentRules.isCoreDump(file)) {
                visitor.excluded(source, path, false, ContentRules.CORE_DUMP);
            } else {
                visitor.kept(file);
            }
        } else {
            visitor.passedOver("passed over " + NameBytes.textOf(entry) + ": it is a " + stat.typeName()
                    + ", which holds nothing to keep. Exclude it to silence this.");
        }
    }

    private void linkedFolder(Path link, RelativePath path) throws DiskException {
        Path target = Links.resolve(link);
        String advice = "did not follow the link " + link + ": ";
        Optional<FileStat> stat = Links.loops(link) ? Optional.empty() : FileStat.ifPresent(target);
        if (Links.loops(link)
                || Links.contains(target, Disk.parentOf(link))
                || Links.contains(target, source.folder())) {
            visitor.passedOver(advice + "it leads round in a loop. Point it at the transcripts.");
        } else if (stat.filter(FileStat::isFolder).isEmpty()) {
            dangling(link);
        } else {
            Source.objectionTo(target, host, root, List.of(source.layout()))
                    .ifPresentOrElse(
                            objection -> visitor.failed(link, advice + objection + ". Point it elsewhere."),
                            () -> folder(link, target, stat.orElseThrow(), path + "/"));
        }
    }

    /** The transcripts are not deleted but out of reach, as on a disk that is unplugged. */
    private void dangling(Path link) {
        visitor.failed(
                link,
                "cannot follow the link " + link + ": there is no folder at " + Links.resolve(link)
                        + ". Connect its disk, or remove the link.");
    }

    private boolean excludesFolder(RelativePath path) {
        Optional<Rule> rule = rules.excludingFolder(path);
        rule.ifPresent(excluding -> visitor.excluded(source, path, true, excluding));
        return rule.isPresent();
    }

    /** Tells whether the whole folder is a program in which no other rule keeps anything. */
    private boolean excludesProgram(RelativePath folder, List<String> names) {
        List<RelativePath> parts = ContentRules.programIn(folder, names);
        parts.forEach(part -> rules.addFound(ContentRules.PROGRAM, part));
        return !parts.isEmpty() && excludesFolder(folder);
    }

    /** A journal shares the fate of its database. */
    private boolean isJournalOfDatabase(RelativePath path) {
        return SourceFile.databaseOf(path.name())
                .map(database -> path.withName(database).in(source.folder()))
                .filter(database -> Files.isRegularFile(database, NOFOLLOW_LINKS))
                .isPresent();
    }

    private void unreachable(DiskException error) {
        // What a client deletes between the listing and the look was never seen, like anything between two runs.
        if (!error.isAbsence()) {
            visitor.failed(error.path(), error.advice());
        }
    }
}
