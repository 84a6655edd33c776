package pibmo.recall.installer.schedule;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.Controls;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.host.Failure;

/** Describes what a scheduler is to run. It needs nothing from the scheduler's environment but {@code HOME}. */
public record Job(
        Path launcher, Path root, Optional<Path> destination, Path home, Interval every, Optional<Duration> packAfter) {
    /** Beyond this a run counts as hung. What it had committed stays, and the next run goes on from there. */
    public static final Duration LONGEST_RUN = Duration.ofHours(2);

    public Job {
        for (Path path : List.of(launcher, root, destination.orElse(root))) {
            if (path.toString().codePoints().anyMatch(Controls::isControl)) {
                throw new Failure("cannot schedule " + path + ": a scheduler's files cannot hold control characters."
                        + " Choose a folder without one.");
            }
        }
    }

    /** The unit line. */
    public List<String> command() {
        List<String> words = new ArrayList<>(List.of(launcher.toString(), "sync", "--root", root.toString()));
        destination.ifPresent(folder -> words.addAll(List.of("--consolidate", folder.toString())));
        packAfter.ifPresent(age -> words.addAll(List.of("--pack-after", Formats.typed(age))));
        words.addAll(List.of("--index", "--scheduled", every.toString()));
        return List.copyOf(words);
    }
}
