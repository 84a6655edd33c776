package pibmo.recall.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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

    /** At a low priority, and where it can in a session of its own, which outlives the caller. Tells whether it started. */
    static boolean startInBackground(String... arguments) {
        List<String> command = new ArrayList<>(List.of("/usr/bin/setsid", "/usr/bin/nohup", "/usr/bin/nice"));
        command.removeIf(wrapper -> !Files.isExecutable(Path.of(wrapper)));
        command.addAll(command(arguments));
        try {
            new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .getOutputStream()
                    .close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    static String completionScript() {
        return AutoComplete.bash("recall", new CommandLine(new RecallCommand.Whole()));
    }
}
