package pibmo.recall.memory.lessons;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.history.read.CommandKind;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Fix;
import pibmo.recall.memory.evidence.Run;
import pibmo.recall.memory.evidence.Work;
import pibmo.recall.transcript.Text;

/** Finds the errors that are worth remembering: those that stopped after a small change, and those that recur. */
final class Errors {
    /** With more files or commands changed, no one of them is the fix. */
    private static final int MOST_CHANGES = 2;

    /** An error without a fix is a pitfall once this many conversations have met it. */
    private static final int FEWEST_FOR_PITFALL = 3;

    private static final int LONGEST_COMMAND = 120;

    /** A compiler says so whenever an edit is half done, in any project. */
    private static final Pattern UNFINISHED_EDIT = Pattern.compile(
            "(?i)undefined|undeclared|redeclared|not (?:used|defined)|unused|cannot find (?:symbol|name)|syntax ?error");

    /** A fix in words. It is a slip if it mends what the assistant had itself just edited. */
    private record Remedy(Fix fix, String change, List<Evidence> steps, boolean slip) {}

    private final Map<String, List<Run>> sightings = new TreeMap<>();
    /** The errors that were met before a conversation's first edit, and so are no slips. */
    private final Set<String> unprovoked = new HashSet<>();

    private final Map<String, Remedy> remedies = new HashMap<>();

    /** Takes the latest conversation first. */
    void add(Work work) {
        List<Run> runs = work.runs();
        for (int at = 0; at < runs.size(); at++) {
            Run run = runs.get(at);
            if (at + 1 < runs.size() && isRetyped(run.line(), runs.get(at + 1).line())) {
                continue;
            }
            run.error().filter(error -> !run.commands().isEmpty()).ifPresent(error -> {
                sightings
                        .computeIfAbsent(error.signature(), key -> new ArrayList<>())
                        .add(run);
                if (work.editsBetween(-1, run.position()).isEmpty()) {
                    unprovoked.add(error.signature());
                }
            });
        }
        for (Fix fix : Fix.in(work)) {
            remedyOf(work, fix)
                    .ifPresent(remedy -> remedies.merge(
                            fix.error().signature(), remedy, (kept, next) -> kept.slip && !next.slip ? next : kept));
        }
    }

    List<Lesson> lessons(Instant now) {
        List<Lesson> lessons = new ArrayList<>();
        sightings.forEach((signature, runs) -> {
            List<Evidence> seen = runs.stream().map(Run::output).toList();
            Remedy remedy = remedies.get(signature);
            if (remedy != null && !remedy.slip) {
                lessons.add(lessonOf(remedy, seen));
            } else if (Evidence.conversationsIn(seen) >= FEWEST_FOR_PITFALL
                    && unprovoked.contains(signature)
                    && !isLint(runs.get(0).line())
                    && !UNFINISHED_EDIT.matcher(signature).find()) {
                Run latest = runs.get(0);
                String error = latest.error().orElseThrow().text();
                String command = Fix.blamedIn(latest).orElse(latest.line());
                String text = "\"" + error + "\" keeps coming back, lately from " + code(command) + ".";
                lessons.add(Lesson.of(Lesson.Kind.PITFALL, text, error, seen, now));
            }
        });
        return lessons;
    }

    /** Its refs tell the story: the error, the change, and the run that passed. */
    private static Lesson lessonOf(Remedy remedy, List<Evidence> seen) {
        Fix fix = remedy.fix;
        List<Evidence> story = new ArrayList<>(List.of(fix.failed().output()));
        story.addAll(remedy.steps.subList(0, Math.min(remedy.steps.size(), Lesson.MOST_REFS - 2)));
        story.add(fix.passed().call());
        return new Lesson(
                Lesson.Kind.FIX,
                code(fix.command()) + " failed with \"" + fix.error().text() + "\", and passed " + remedy.change + ".",
                fix.error().text(),
                story.stream().map(Evidence::ref).distinct().toList(),
                Stream.concat(story.stream(), seen.stream()).toList());
    }

    private static Optional<Remedy> remedyOf(Work work, Fix fix) {
        if (!fix.edits().isEmpty()) {
            return Optional.of(new Remedy(
                            fix,
                            "after editing " + String.join(" and ", fix.files()),
                            fix.edits().stream().map(Work.Touch::evidence).toList(),
                            isSlip(work, fix)))
                    .filter(remedy -> fix.files().size() <= MOST_CHANGES && !isLint(fix.command()));
        }
        if (isRunDifferently(fix)) {
            return Optional.of(
                    new Remedy(fix, "as " + code(withoutFilters(fix.passed().line())), List.of(), false));
        }
        List<String> commands = fix.commands().stream()
                .flatMap(run -> run.commands().stream())
                .distinct()
                .toList();
        return commands.isEmpty() || commands.size() > MOST_CHANGES
                ? Optional.empty()
                : Optional.of(new Remedy(
                        fix,
                        "after " + commands.stream().map(Errors::code).collect(Collectors.joining(" and ")),
                        fix.commands().stream().map(Run::call).toList(),
                        false));
    }

    /** Whether the second try added a variable, a wrapper, a flag or a command in front. */
    private static boolean isRunDifferently(Fix fix) {
        String before = withoutFilters(fix.failed().line());
        String after = withoutFilters(fix.passed().line());
        Set<String> known = Set.copyOf(Arrays.asList(before.split("\\s++", -1)));
        return after.length() <= LONGEST_COMMAND
                && Stream.of(after.split("\\s++", -1)).anyMatch(word -> !known.contains(word));
    }

    /** Whether two lines differ in no more than two neighbouring characters, as a slip of the fingers and its correction do. */
    private static boolean isRetyped(String first, String second) {
        int start = Arrays.mismatch(first.toCharArray(), second.toCharArray());
        int end = Arrays.mismatch(reversed(first), reversed(second));
        return start >= 0 && Math.max(first.length(), second.length()) - start - end <= 2;
    }

    private static char[] reversed(String text) {
        return new StringBuilder(text).reverse().toString().toCharArray();
    }

    private static String withoutFilters(String line) {
        return line.replaceFirst("(?s) (?:2>&1|\\| ).*", "").strip();
    }

    /** A linter's complaint says itself what to edit. */
    private static boolean isLint(String command) {
        return CommandKind.in(command).stream().anyMatch(kind -> kind.purpose() == CommandKind.Purpose.LINT);
    }

    /** Whether anything was edited earlier in the conversation. */
    private static boolean isSlip(Work work, Fix fix) {
        return !work.editsBetween(-1, fix.failed().position()).isEmpty();
    }

    private static String code(String command) {
        return "`" + Text.line(command, LONGEST_COMMAND) + "`";
    }
}
