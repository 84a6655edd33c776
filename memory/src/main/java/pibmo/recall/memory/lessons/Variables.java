package pibmo.recall.memory.lessons;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Run;
import pibmo.recall.memory.evidence.Work;

/** Finds the environment variables with which checks passed more than once, such as one that turns on slow tests. */
final class Variables {
    private static final int LONGEST_LINE = 160;

    /** One simple command with variables in front, and perhaps filters behind. */
    private static final Pattern SET =
            Pattern.compile("(?:env )?((?:[A-Z][A-Z_\\d]++=[^\\s$]++ )++)([^;&|\\n]+?)(?: 2>&1.*| \\|.*)?");

    private record Use(String line, Evidence evidence) {}

    private final Map<String, List<Use>> uses = new TreeMap<>();

    /** Takes the latest conversation first. */
    void add(Work work) {
        for (Run run : work.runs()) {
            Matcher set = SET.matcher(run.line());
            if (run.outcome() == Run.Outcome.PASSED
                    && !run.checks().isEmpty()
                    && run.line().length() <= 2 * LONGEST_LINE
                    && set.matches()) {
                String first = set.group(1).substring(0, set.group(1).indexOf('='));
                uses.computeIfAbsent(first, name -> new ArrayList<>())
                        .add(new Use(set.group(1) + set.group(2), run.call()));
            }
        }
    }

    /** Leaves out a variable that a fix names. */
    List<Lesson> lessons(Instant now, List<Lesson> fixes) {
        List<Lesson> lessons = new ArrayList<>();
        uses.forEach((name, all) -> {
            List<Evidence> evidence = all.stream().map(Use::evidence).toList();
            Use shortest = Collections.min(all, Comparator.comparingInt(use -> use.line.length()));
            if (all.size() > 1
                    && shortest.line.length() <= LONGEST_LINE
                    && fixes.stream().noneMatch(fix -> fix.text().contains(name + "="))) {
                String text = "With " + name + " set, checks passed " + Formats.count(all.size(), "time")
                        + ", such as `" + shortest.line + "`.";
                List<String> refs = Stream.concat(
                                Stream.of(shortest.evidence.ref()),
                                Evidence.refsOf(evidence, now, Lesson.MOST_REFS - 1).stream())
                        .distinct()
                        .toList();
                lessons.add(new Lesson(Lesson.Kind.COMMAND, text, name + "=", refs, evidence));
            }
        });
        return lessons;
    }
}
