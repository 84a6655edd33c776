package pibmo.recall.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Starts a program that outlives this one, where it can in a session of its own. */
final class Background {

    private Background() {}

    /** At a low priority. */
    static boolean startGently(List<String> command) {
        return start(wrapped(command, "/usr/bin/nice"));
    }

    /** Tells whether it started. */
    static boolean start(List<String> command) {
        try {
            new ProcessBuilder(wrapped(command, "/usr/bin/setsid", "/usr/bin/nohup"))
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

    private static List<String> wrapped(List<String> command, String... wrappers) {
        return Stream.concat(
                        Stream.of(wrappers).filter(wrapper -> Files.isExecutable(Path.of(wrapper))), command.stream())
                .toList();
    }
}
