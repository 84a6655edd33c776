package pibmo.recall.compatibility;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import pibmo.recall.launcher.Needs;
import pibmo.recall.launcher.Result;
import pibmo.recall.launcher.Shell;

/** A line of {@code commands.txt}: bash text, and the exit code that a release gives it. */
record CommandCase(int exit, String text) {
    private static final int WRONG_USAGE = 2;
    private static final Path HELPERS = Needs.PROJECT.resolve("packaging/src/test/scripts/case-helpers.sh");

    static List<CommandCase> all() throws IOException {
        return DataFile.rows("commands.txt").stream()
                .map(row -> new CommandCase(Integer.parseInt(row[0]), row[1]))
                .toList();
    }

    boolean isUsageError() {
        return exit == WRONG_USAGE;
    }

    /** The words after the line's last {@code recall}, up to a pipe. */
    List<String> arguments() {
        List<String> words = List.of(text.split(" +"));
        return words.stream()
                .skip(words.lastIndexOf("recall") + 1L)
                .takeWhile(word -> !word.equals("|"))
                .toList();
    }

    Shell.Running start(Machine machine, Build build) throws IOException {
        return machine.startScript(build, "source '" + HELPERS + "'; " + text);
    }

    /** Lists how the current build's result would break a script that was written for the release's. */
    List<String> breaks(Result released, Result current) throws IOException {
        if (released.exit() != exit) {
            return List.of("the line is wrong, since the release exits " + released.exit() + ": " + released.err());
        }
        if (current.exit() != exit) {
            return List.of("exits " + current.exit() + " rather than " + exit + ": " + current.err());
        }
        if (arguments().contains("--json") || released.out().startsWith("{")) {
            return current.out().startsWith("{")
                    ? JsonShape.breaks(released.json(), current.json())
                    : List.of("prints no JSON: " + current.out());
        }
        return current.out().isBlank() && !released.out().isBlank() ? List.of("prints nothing") : List.of();
    }
}
