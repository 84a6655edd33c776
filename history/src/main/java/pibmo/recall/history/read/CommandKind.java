package pibmo.recall.history.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.transcript.parse.ShellLine;

/**
 * Says what a shell command is for, so that {@code npx jest} counts as a second try of {@code npm test}.
 *
 * @param toolchain empty for a task runner or a script, which may run any
 */
public record CommandKind(Purpose purpose, String toolchain) {
    /** The first whose pattern is in a command's leading words is its purpose. */
    public enum Purpose {
        LINT("lint|\\b(?:vet|clippy|mypy|ruff|shellcheck|typecheck|flake8|pre-commit)\\b"),
        TEST("test|\\b(?:r?spec|jest|mocha|tox|phpunit)\\b"),
        EVERY_CHECK("\\b(?:check|verify)\\b|(?<!npm )\\bci\\b"),
        BUILD("\\b(?:build|compile|tsc)\\b|^make(?: all)?$|^mvnw? .*(?:package|install)"),
        OTHER("");

        private final Pattern words;

        Purpose(String words) {
            this.words = Pattern.compile(words);
        }
    }

    /** These change nothing, and many of them fail to say "not found". */
    private static final Set<String> LOOKING =
            Set.of(("cd echo printf export set sleep pwd ls cat head tail nl wc sort uniq cut tr tee "
                            + "sed awk grep rg find fd diff cmp test [ true which type stat file pgrep ps lsof for done fi esac")
                    .split(" "));

    private static final Pattern LOOKING_SUBCOMMAND =
            Pattern.compile("view|list|status|diff|log|show|grep|rev-parse|ls-files");
    private static final Pattern SUBCOMMAND = Pattern.compile("[\\w:-]+");

    /** Their arguments are names and messages, which may have any word. */
    private static final Set<String> NEVER_CHECKING = Set.of("git", "gh", "mkdir", "rm", "mv", "cp", "touch");

    private static final List<String> TOOLCHAINS = List.of(
            "go|golangci-lint|gotestsum",
            "npm|npx|pnpm|yarn|bunx?|node|jest|vitest|mocha|tsc|eslint",
            "python3?|pytest|uv|poetry|tox|mypy|ruff",
            "cargo",
            "mvnw?|gradlew?");

    /** Their tests pass only if the code builds. */
    private static final List<String> COMPILING = TOOLCHAINS.stream()
            .filter(names -> names.matches("go.*|cargo|mvn.*"))
            .toList();

    /** One for each command of a line that does more than look. */
    public static List<CommandKind> in(String line) {
        List<CommandKind> kinds = new ArrayList<>();
        for (List<String> words : ShellLine.commandsOf(line)) {
            String program = Chunk.lastNameOf(words.get(0));
            List<String> rest = words.stream()
                    .skip(1)
                    .filter(word -> !word.startsWith("-"))
                    .takeWhile(SUBCOMMAND.asMatchPredicate())
                    .limit(2)
                    .toList();
            if (!LOOKING.contains(program) && rest.stream().noneMatch(LOOKING_SUBCOMMAND.asMatchPredicate())) {
                kinds.add(new CommandKind(
                        purposeOf(NEVER_CHECKING.contains(program) ? "" : program + " " + String.join(" ", rest)),
                        TOOLCHAINS.stream().filter(program::matches).findFirst().orElse("")));
            }
        }
        return kinds;
    }

    public boolean isCheck() {
        return purpose != Purpose.OTHER;
    }

    /** Whether this check's failure is over once the other command has passed. */
    boolean isSettledBy(CommandKind other) {
        boolean hasBuilt = purpose == Purpose.BUILD && other.purpose == Purpose.TEST && COMPILING.contains(toolchain);
        return (other.purpose == purpose || other.purpose == Purpose.EVERY_CHECK || hasBuilt)
                && (toolchain.isEmpty() || other.toolchain.isEmpty() || toolchain.equals(other.toolchain));
    }

    private static Purpose purposeOf(String leadingWords) {
        return Stream.of(Purpose.values())
                .filter(purpose -> purpose.words.matcher(leadingWords.strip()).find())
                .findFirst()
                .orElseThrow();
    }
}
