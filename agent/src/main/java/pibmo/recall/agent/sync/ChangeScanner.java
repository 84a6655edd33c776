package pibmo.recall.agent.sync;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Observation;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.source.Walk;

/** Finds, by stamps alone, which files need reading and which have gone. */
final class ChangeScanner implements Walk.Visitor {
    record Gone(Source source, FileId file, Observation last) {}

    private final List<SourceFile> changed = new ArrayList<>();
    private final List<SourceFile> unknown = new ArrayList<>();
    private final List<Gone> gone = new ArrayList<>();
    private final List<Path> outOfReach = new ArrayList<>();
    private final RunTally tally;
    private final Root root;
    private final Config config;
    private final Subtree own;
    private final Forgotten forgotten;
    private boolean rescan;
    private Optional<IdleRecord> idle = Optional.empty();
    private final Instant now;
    private Map<RelativePath, Observation> unseen = new HashMap<>();

    ChangeScanner(Root root, Config config, Forgotten forgotten, RunTally tally, Instant now) {
        this.root = root;
        this.config = config;
        this.own = root.subtree(config.machine());
        this.forgotten = forgotten;
        this.tally = tally;
        this.now = now;
    }

    /** Walks every source, and tells the record what it sees. */
    ChangeScanner walk(KnownSources known, Catalog catalog, boolean readAll, Optional<IdleRecord> record) {
        idle = record;
        List<Source> sources = config.activeSources(
                known,
                silent -> tally.fail(
                        silent.folder(),
                        "cannot read " + silent.folder()
                                + ": its file system does not answer. Reconnect or unmount it."));
        boolean lostPackedFiles = config.packed() && Files.notExists(own.packed());
        idle.ifPresent(seen -> seen.look(own.packed()));
        for (Source source : sources) {
            unseen = catalog.observations(source.name());
            // One look catches the coarsest accident, a deleted folder, while the source can still mend it.
            Path plain = own.folder().resolve(Subtree.RAW).resolve(source.name());
            rescan = readAll || lostPackedFiles || Files.notExists(plain);
            idle.ifPresent(seen -> seen.look(plain));
            new Walk(known.host(), root.folder(), source, sources, config.rules(), this).run();
            noteGone(source);
        }
        // A source that leads to another's folder is not walked, until its link is pointed elsewhere.
        idle.filter(seen -> tally.unsettled() == 0)
                .ifPresent(seen -> config.enabledSources(known).stream()
                        .filter(source -> sources.stream()
                                .noneMatch(walked -> walked.name().equals(source.name())))
                        .forEach(source -> seen.look(source.folder())));
        if (!gone.isEmpty()) {
            idle.ifPresent(IdleRecord::foundWork);
        }
        return this;
    }

    /** Walks only to some transcripts, and the files that belong to them, such as subagents and large outputs. */
    ChangeScanner walkAround(List<FileId> transcripts, KnownSources known, Catalog catalog) {
        List<Source> sources = config.enabledSources(known);
        for (Source source : sources) {
            List<String> starts = transcripts.stream()
                    .filter(file -> file.source().equals(source.name()))
                    .flatMap(file -> Stream.of(
                            file.path().text(),
                            source.layout().companions().apply(file.path().text())))
                    .toList();
            if (!starts.isEmpty()) {
                unseen = catalog.observations(source.name());
                unseen.keySet().removeIf(path -> starts.stream().noneMatch(path.text()::startsWith));
                new Walk(known.host(), root.folder(), source, sources, config.rules(), this).runOver(starts);
                noteGone(source);
            }
        }
        return this;
    }

    List<SourceFile> changed() {
        return changed;
    }

    /** Those of the changed files that no earlier run has seen. */
    List<SourceFile> unknown() {
        return unknown;
    }

    List<Gone> gone() {
        return gone;
    }

    long bytesToRead() {
        return changed.stream().mapToLong(SourceFile::size).sum();
    }

    @Override
    public boolean knows(RelativePath path, FileStat stat) {
        Observation last = unseen.get(path);
        if (rescan
                || last == null
                || last.standing() != Observation.Standing.KEPT
                || !last.fingerprint().equals(stat.text())) {
            return false;
        }
        unseen.remove(path);
        tally.countQuietly(Count.UNCHANGED);
        return true;
    }

    @Override
    public void listing(Path folder, Path resolved, FileStat stat) {
        idle.ifPresent(seen -> seen.listed(folder, resolved, stat));
    }

    @Override
    public void examined(Path path, Optional<FileStat> stat) {
        if (idle.isPresent()) {
            idle.get().examined(path, stat);
        }
    }

    @Override
    public void kept(SourceFile file) {
        Observation last = unseen.remove(file.path());
        if (forgotten.stopsSyncing(FileId.of(file), own)) {
            tally.exclude(
                    FileId.of(file),
                    false,
                    new Rule(RuleClass.FORGOTTEN, file.path().text()));
        } else {
            sort(file, last);
        }
    }

    /** Preservation goes on even if what is forgotten cannot be read. */
    static Forgotten forgottenIn(Root root, RunTally tally) {
        try {
            return Forgotten.in(root);
        } catch (DiskException e) {
            tally.warn(e.advice());
            return Forgotten.NOTHING;
        }
    }

    private void read(SourceFile file) {
        changed.add(file);
        idle.ifPresent(IdleRecord::foundWork);
    }

    private void sort(SourceFile file, @Nullable Observation last) {
        if (last == null) {
            unknown.add(file);
        }
        if (rescan || last == null || !last.fingerprint().equals(file.fingerprint())) {
            read(file);
        } else if (last.standing() == Observation.Standing.SKIPPED) {
            tally.countQuietly(Count.SKIPPED);
        } else if (last.standing() == Observation.Standing.DEFERRED && RewriteBudget.stillWaiting(last.due(), now)) {
            tally.count(Count.DEFERRED, FileId.of(file), 0);
        } else if (last.standing() != Observation.Standing.KEPT) {
            read(file);
        } else if (!file.stat().isLink()) {
            tally.countQuietly(Count.UNCHANGED);
        }
    }

    @Override
    public void excluded(Source source, RelativePath path, boolean wholeFolder, Rule rule) {
        tally.exclude(new FileId(source.name(), path), wholeFolder, rule);
    }

    @Override
    public void passedOver(String message) {
        tally.warn(message);
    }

    @Override
    public void failed(Path path, String message) {
        tally.fail(path, message);
        outOfReach.add(path);
    }

    /** A file that the walk did not reach may be excluded now, or in an unreadable folder. Only absence counts. */
    private void noteGone(Source source) {
        new TreeMap<>(unseen).forEach((path, last) -> {
            // While a database is there, only its rows tell which of its extracts are gone.
            Path location = Extraction.databaseOf(path).orElse(path).in(source.folder());
            if (outOfReach.stream().noneMatch(location::startsWith) && isGone(location)) {
                gone.add(new Gone(source, new FileId(source.name(), path), last));
            }
        });
        if (!unseen.isEmpty() && source.isUsual() && Files.notExists(source.folder(), NOFOLLOW_LINKS)) {
            tally.warn(source.folder() + " is gone. What was archived from it stays.");
        }
    }

    private static boolean isGone(Path location) {
        try {
            return FileStat.ifPresent(location)
                    .filter(stat -> stat.isRegular() || stat.isLink())
                    .isEmpty();
        } catch (DiskException outOfReach) {
            return false;
        }
    }
}
