package pibmo.recall.history.read;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.parse.ShellLine;
import pibmo.recall.transcript.parse.ToolCalls;

/** Finds the last command that failed and was left so. One that was refused, or that only looks at things, is none. */
final class StandingFailure {
    /** These change nothing, and many of them fail to say "not found". */
    private static final Set<String> LOOKING =
            Set.of(("cd echo printf export set sleep pwd ls cat head tail nl wc sort uniq cut tr tee "
                            + "sed awk grep rg find fd diff cmp test [ true which type stat file pgrep ps lsof")
                    .split(" "));

    private static final Pattern CHECK = Pattern.compile(
            "(?i)test|spec|build|lint|check|compile|verify|\\b(?:make|mvn|gradlew?|tsc|jest|mypy|vet|clippy|tox|ci)\\b");
    private static final Pattern SUBCOMMAND = Pattern.compile("[\\w:-]+");

    private static final Pattern LOOKING_SUBCOMMAND =
            Pattern.compile("view|list|status|diff|log|show|grep|rev-parse|ls-files");
    private static final int LATEST_PROMPTS = 5;

    private StandingFailure() {}

    /**
     * A test or a build stands until the same kind of command passes, or the user has moved on. Any other failure stands
     * only while it is the last command that does anything, since a second try is seldom spelled like the first.
     */
    static Optional<Step> among(SearchIndex index, List<Step> steps) {
        List<Step> commands = latestOf(steps).stream()
                .filter(step ->
                        step.turn().isCall() && ToolCalls.isShell(step.turn().tool()) && !step.has(Mark.REFUSED))
                .dropWhile(step -> step.failure().isEmpty())
                .toList();
        Map<Long, String> lines = index.texts(commands.stream().map(Step::turn).toList(), false);
        Set<String> passed = new HashSet<>();
        for (int at = commands.size() - 1; at >= 0; at--) {
            Step step = commands.get(at);
            List<String> kinds = kindsOf(lines.getOrDefault(step.turn().id(), ""));
            List<String> checks = kinds.stream().filter(CHECK.asPredicate()).toList();
            if (step.failure().isEmpty()) {
                // The last step may have been cut off before it gave any result.
                passed.addAll(step.outputs().isEmpty() && step.equals(steps.get(steps.size() - 1)) ? List.of() : kinds);
            } else if (checks.isEmpty() ? !kinds.isEmpty() && passed.isEmpty() : !passed.containsAll(checks)) {
                return Optional.of(step);
            }
        }
        return Optional.empty();
    }

    private static List<Step> latestOf(List<Step> steps) {
        int from = steps.size();
        for (int prompts = 0; from > 0 && prompts < LATEST_PROMPTS; ) {
            prompts += steps.get(--from).turn().role() == Role.USER ? 1 : 0;
        }
        return steps.subList(from, steps.size());
    }

    /** Such as "go test" and "npm lint", for each command of a line that does more than look. */
    private static List<String> kindsOf(String line) {
        List<String> kinds = new ArrayList<>();
        for (List<String> words : ShellLine.commandsOf(line)) {
            String program = words.get(0).substring(words.get(0).lastIndexOf('/') + 1);
            List<String> rest = words.stream()
                    .skip(1)
                    .filter(word -> !word.startsWith("-"))
                    .takeWhile(SUBCOMMAND.asMatchPredicate())
                    .toList();
            int naming = CHECK.matcher(program).find() ? 0 : rest.indexOf("run") == 0 ? 2 : 1;
            String kind = Stream.concat(
                            Stream.of(program), rest.stream().limit(naming).filter(word -> !word.equals("run")))
                    .collect(Collectors.joining(" "));
            if (!LOOKING.contains(program) && rest.stream().limit(2).noneMatch(LOOKING_SUBCOMMAND.asMatchPredicate())) {
                kinds.add(kind);
            }
        }
        return kinds;
    }
}
