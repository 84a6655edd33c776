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

/** Finds the environment variables that checks need: those set in several conversations, and switches that turn tests on. */
final class Variables {
    private static final int LONGEST_LINE = 200;

    /** A variable that fewer have set was for one piece of work. */
    private static final int FEWEST_CONVERSATIONS = 3;

    /** One simple command with variables in front, and perhaps filters behind. */
    private static final Pattern SET =
            Pattern.compile("(?:env )?((?:[A-Z][A-Z_\\d]++=[^\\s$]++ )++)([^;&\\n]+?)(?: 2>&1.*| \\|.*)?");

    private static final Pattern TEST_SWITCH = Pattern.compile("\\w*(?:E2E|INTEGRATION|SLOW|TEST)\\w*=(?:1|true)");

    private record Use(String setting, String line, Evidence evidence) {}

    private final Map<String, List<Use>> uses = new TreeMap<>();

    /** Takes the latest conversation first. */
    void add(Work work) {
        for (Run run : work.runs()) {
            Matcher set = SET.matcher(run.line());
            if (run.outcome() == Run.Outcome.PASSED
                    && !run.checks().isEmpty()
                    && run.line().length() <= LONGEST_LINE
                    && set.matches()) {
                for (String setting : set.group(1).strip().split(" ", -1)) {
                    uses.computeIfAbsent(setting.substring(0, setting.indexOf('=') + 1), name -> new ArrayList<>())
                            .add(new Use(setting, set.group(1) + set.group(2), run.call()));
                }
            }
        }
    }

    /** Leaves out a variable that a fix names. */
    List<Lesson> lessons(Instant now, List<Lesson> fixes) {
        List<Lesson> lessons = new ArrayList<>();
        uses.forEach((name, all) -> {
            List<Evidence> evidence = all.stream().map(Use::evidence).toList();
            Use shortest = Collections.min(all, Comparator.comparingInt(use -> use.line.length()));
            if ((Evidence.conversationsIn(evidence) >= FEWEST_CONVERSATIONS
                            || TEST_SWITCH.matcher(shortest.setting).matches())
                    && fixes.stream().noneMatch(fix -> fix.text().contains(name))) {
                String text = "With " + shortest.setting + ", checks passed " + Formats.count(all.size(), "time")
                        + ", such as `" + shortest.line + "`.";
                List<String> refs = Stream.concat(
                                Stream.of(shortest.evidence.ref()),
                                Evidence.refsOf(evidence, now, Lesson.MOST_REFS - 1).stream())
                        .distinct()
                        .toList();
                lessons.add(new Lesson(Lesson.Kind.COMMAND, text, name, refs, evidence));
            }
        });
        return lessons;
    }
}
