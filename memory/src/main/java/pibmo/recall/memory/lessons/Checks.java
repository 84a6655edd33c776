package pibmo.recall.memory.lessons;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.read.CommandKind;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Run;
import pibmo.recall.memory.evidence.Work;

/** Finds the commands that build, test, lint, format and start the project, by how often they passed. */
final class Checks {
    /** A command that one conversation ran counts if it passed this often, and nothing better has its purpose. */
    private static final int FEWEST_PASSES = 3;

    /** The most variants of one command, such as with and without a flag. */
    private static final int MOST_VARIANTS = 2;

    /** An argument that picks a folder, a file or a test, or a flag that only asks for information. */
    private static final Pattern NARROW = Pattern.compile(
            "['$]| \\S*/\\w|^[/~]| [^ -]\\S*\\w\\.[a-z]{1,4}\\b| --?(?:run|k|t|bench|list|filter|grep|help|version)\\b| -- \\w"
                    + "| -Dtest=| (?:version|help|linters|clean)\\b");

    /** Flags that change only how much is printed, or how long to wait. */
    private static final Pattern INCIDENTAL =
            Pattern.compile(" --?(?:v|q|verbose|quiet|silent|(?:count|timeout)[= ]\\w++)(?= |$)");

    /** A formatter, or a task of such a name. */
    private static final Pattern FORMATS =
            Pattern.compile("(?!git )(?:[\\w-]++ ){0,2}(?:\\w*fmt|format|prettier|black|spotless\\S*+)(?: |$)");

    /** What starts the project's own program, up to the arguments of that. */
    private static final Pattern STARTS =
            Pattern.compile("go run \\.[\\w/-]*+(?= |$)|cargo run\\b|(?:npm|pnpm|yarn) (?:run )?(?:start|dev)\\b");

    private final Map<String, List<Evidence>> passes = new TreeMap<>();

    void add(Work work) {
        for (Run run : work.runs()) {
            if (run.outcome() == Run.Outcome.PASSED) {
                run.commands().stream()
                        .filter(command -> run.checks().contains(command)
                                || FORMATS.matcher(command).lookingAt())
                        .filter(command -> !NARROW.matcher(command).find())
                        .map(command -> INCIDENTAL.matcher(command).replaceAll(""))
                        .distinct()
                        .forEach(command -> passes.computeIfAbsent(command, key -> new ArrayList<>())
                                .add(run.call()));
                run.commands().stream()
                        .map(STARTS::matcher)
                        .filter(Matcher::lookingAt)
                        .forEach(start -> passes.computeIfAbsent(start.group(), key -> new ArrayList<>())
                                .add(run.call()));
            }
        }
    }

    List<Lesson> lessons(Instant now) {
        Map<String, Integer> variants = new HashMap<>();
        Set<String> purposes = new HashSet<>();
        List<Lesson> lessons = new ArrayList<>();
        passes.entrySet().stream()
                .filter(one -> one.getValue().size() >= FEWEST_PASSES || Evidence.conversationsIn(one.getValue()) > 1)
                // A task such as "lint:go" is a part of "lint".
                .filter(one -> !one.getKey().contains(":")
                        || !passes.containsKey(one.getKey().replaceFirst(":.*", "")))
                .sorted(Comparator.comparingDouble(one -> -Evidence.weightOf(one.getValue(), now)))
                .forEach(one -> {
                    String command = one.getKey();
                    boolean isFirst = purposes.add(purposeOf(command));
                    if ((isFirst || Evidence.conversationsIn(one.getValue()) > 1)
                            && variants.merge(command.replaceFirst(" [-.].*", ""), 1, Integer::sum) <= MOST_VARIANTS) {
                        String text = "`" + command + "` " + purposeOf(command) + ". It passed "
                                + Formats.count(one.getValue().size(), "time") + ".";
                        lessons.add(Lesson.of(Lesson.Kind.COMMAND, text, command, one.getValue(), now));
                    }
                });
        return lessons;
    }

    private static String purposeOf(String command) {
        if (STARTS.matcher(command).matches()) {
            return "starts the program";
        }
        return switch (CommandKind.in(command).get(0).purpose()) {
            case TEST -> "runs tests";
            case BUILD -> "builds the project";
            case LINT -> "lints the project";
            case OTHER -> "formats the code or checks its format";
            case EVERY_CHECK -> "checks the project";
        };
    }
}
