package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a test needs beyond a JDK. Where it is missing the test is skipped, except under CI, where it fails. */
public final class Needs {
    public static final Path PROJECT = Path.of(System.getProperty("recall.project"));

    private Needs() {}

    public static Path shared(String relative) {
        Path path = PROJECT.resolveSibling("shared").resolve(relative);
        require(Files.exists(path), path.toString());
        return path;
    }

    /** A folder that {@code .ci/run} prepares, and names in a variable. */
    static Path folderIn(String variable) {
        String folder = System.getenv(variable);
        require(folder != null && Files.isDirectory(Path.of(folder)), "a folder in " + variable);
        return Path.of(folder);
    }

    public static void programs(String... names) {
        for (String name : names) {
            require(
                    Stream.of(Shell.PATH.split(":")).anyMatch(folder -> Files.isExecutable(Path.of(folder, name))),
                    name);
        }
    }

    static void root() {
        require(isRoot(), "root");
    }

    static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    private static void require(boolean present, String what) {
        if ("true".equals(System.getenv("CI"))) {
            assertThat(present).as("CI must provide %s", what).isTrue();
        }
        assumeTrue(present, "needs " + what);
    }
}
