package pibmo.recall.agent.sync;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.source.UnknownFolders;
import pibmo.recall.host.Host;

/** Adds up a run, and passes each event on to the listener. */
final class RunTally {
    private final Listener listener;
    private final Map<Count, Long> counts = new EnumMap<>(Count.class);
    private final List<Problem> errors = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Map<FileId, SourceFile> unknownFiles = new HashMap<>();
    private final Map<SourceFile, Long> unknownBytes = new LinkedHashMap<>();
    private long bytesWritten;
    private boolean stopped;

    RunTally(Listener listener) {
        this.listener = listener;
    }

    /** Counts a file that is as the last run left it. */
    void countQuietly(Count count) {
        countQuietly(count, 1);
    }

    void countQuietly(Count count, long files) {
        if (files > 0) {
            counts.merge(count, files, Long::sum);
        }
    }

    long countOf(Count count) {
        return counts.getOrDefault(count, 0L);
    }

    /** Whether the run has had no warning and no error, and has counted nothing else. */
    boolean hasOnly(List<Count> kinds) {
        return warnings.isEmpty() && errors.isEmpty() && kinds.containsAll(counts.keySet());
    }

    void count(Count count, FileId file, long bytes) {
        countQuietly(count);
        bytesWritten += bytes;
        if (unknownFiles.containsKey(file)) {
            unknownBytes.merge(unknownFiles.get(file), bytes, Long::sum);
        }
        if (count != Count.UNCHANGED) {
            listener.counted(count, file, bytes);
        }
    }

    /** Notes which of the files to come are known to no rule. */
    void watch(List<SourceFile> files) {
        files.stream()
                .filter(file -> file.rule().ruleClass() == RuleClass.EVERYTHING_ELSE)
                .forEach(file -> unknownFiles.put(FileId.of(file), file));
    }

    /** The folders that no rule knows, and from which much was written. */
    List<UnknownFolders.Large> largeUnknownFolders(Host host) {
        Map<Source, UnknownFolders> bySource = new LinkedHashMap<>();
        if (bytesWritten > UnknownFolders.LARGE) {
            unknownBytes.forEach(
                    (file, bytes) -> bySource.computeIfAbsent(file.source(), source -> new UnknownFolders(source, host))
                            .add(file, bytes));
        }
        return bySource.values().stream()
                .flatMap(folders -> folders.large().stream())
                .toList();
    }

    void exclude(FileId file, boolean wholeFolder, Rule rule) {
        countQuietly(Count.EXCLUDED);
        listener.excluded(file, wholeFolder, rule);
    }

    void warn(String message) {
        if (warnings.add(message)) {
            listener.warned(message);
        }
    }

    void fail(Path path, String message) {
        countQuietly(Count.FAILED);
        error(path, message);
    }

    /** Names the source file too if the error is about the archive's side. */
    void fail(Path source, DiskException error) {
        fail(
                source,
                (error.path().equals(source) ? "" : NameBytes.textOf(source) + " was not kept: ") + error.advice());
    }

    /** Records what kept the run from reaching its end. */
    void stop(Path path, String message) {
        stopped = true;
        error(path, message);
    }

    /** How many files are not kept as they now are. */
    long unsettled() {
        return countOf(Count.FAILED) + countOf(Count.DEFERRED);
    }

    Outcome outcome() {
        if (stopped) {
            return Outcome.FAILED;
        }
        return errors.isEmpty() ? Outcome.OK : Outcome.PARTIAL;
    }

    Run run(Instant started, Duration took, boolean scheduled) {
        return new Run(started, took, scheduled, outcome(), Map.copyOf(counts), bytesWritten, List.copyOf(errors));
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    private void error(Path path, String message) {
        Problem problem = new Problem(NameBytes.textOf(path), message);
        errors.add(problem);
        listener.failed(problem);
    }
}
