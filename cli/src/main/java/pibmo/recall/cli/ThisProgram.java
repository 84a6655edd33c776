package pibmo.recall.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import pibmo.recall.installer.Distribution;
import picocli.AutoComplete;
import picocli.CommandLine;

/** The distribution that this process was started from. */
final class ThisProgram {
    private ThisProgram() {}

    static Path folder() {
        return Path.of(System.getProperty("recall.folder", "")).toAbsolutePath();
    }

    static Distribution distribution() {
        return new Distribution(folder(), Path.of(System.getProperty("java.home")), ThisProgram::completionScript);
    }

    static List<String> command(String... arguments) {
        return Stream.concat(Stream.of("/bin/sh", folder().resolve("bin/recall").toString()), Stream.of(arguments))
                .toList();
    }

    /** Tells whether it started. */
    static boolean startInBackground(String... arguments) {
        return Background.startGently(command(arguments));
    }

    static String completionScript() {
        return AutoComplete.bash("recall", new CommandLine(new RecallCommand.Whole()));
    }
}
