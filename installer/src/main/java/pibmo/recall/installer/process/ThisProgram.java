package pibmo.recall.installer.process;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Locates the distribution that this process was started from, and starts it again. */
public final class ThisProgram {
    private ThisProgram() {}

    public static Path folder() {
        return Path.of(System.getProperty("recall.folder", "")).toAbsolutePath();
    }

    /** Tells whether it started. */
    public static boolean startInBackground(String... arguments) {
        return Background.startGently(command(arguments));
    }

    public static Path launcher() {
        return folder().resolve("bin/recall");
    }

    static List<String> command(String... arguments) {
        List<String> words = new ArrayList<>(List.of("/bin/sh", launcher().toString()));
        words.addAll(List.of(arguments));
        return words;
    }
}
