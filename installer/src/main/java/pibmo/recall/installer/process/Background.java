package pibmo.recall.installer.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a program that outlives this one, where it can in a session of its own. */
public final class Background {

    private Background() {}

    /** Starts it at a low priority, and tells whether it started. */
    static boolean startGently(List<String> command) {
        return start(wrapped(command, "/usr/bin/nice"));
    }

    /** Tells whether it started. */
    public static boolean start(List<String> command) {
        try {
            // Through a shell that ends at once: while a child of its own lives, Java takes 0.3 s longer to exit.
            // The shell ignores hang-ups itself, since Apple's nohup refuses to start anything in some sessions.
            List<String> detached = new ArrayList<>(List.of("/bin/sh", "-c", "trap '' HUP; \"$@\" </dev/null &", "sh"));
            detached.addAll(wrapped(command, "/usr/bin/setsid"));
            return new ProcessBuilder(detached)
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }

    private static List<String> wrapped(List<String> command, String wrapper) {
        List<String> words = new ArrayList<>(command);
        if (Files.isExecutable(Path.of(wrapper))) {
            words.add(0, wrapper);
        }
        return words;
    }
}
