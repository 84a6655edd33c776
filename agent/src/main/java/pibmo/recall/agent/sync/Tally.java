package pibmo.recall.agent.sync;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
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

/** Adds up a run, and passes each event on to the listener. */
final class Tally {
    private final Listener listener;
    private final Map<Count, Long> counts = new EnumMap<>(Count.class);
    private final List<Problem> errors = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private long bytesWritten;
    private boolean stopped;

    Tally(Listener listener) {
        this.listener = listener;
    }

    /** Counts a file that is as the last run left it. */
    void countQuietly(Count count) {
        counts.merge(count, 1L, Long::sum);
    }

    void count(Count count, FileId file, long bytes) {
        countQuietly(count);
        bytesWritten += bytes;
        if (count != Count.UNCHANGED) {
            listener.counted(count, file, bytes);
        }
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
        return counts.getOrDefault(Count.FAILED, 0L) + counts.getOrDefault(Count.DEFERRED, 0L);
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
