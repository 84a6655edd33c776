package pibmo.recall.compatibility;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import pibmo.recall.launcher.Needs;

/** Reads the lists in {@code src/test/compatibility}. */
final class DataFile {
    private DataFile() {}

    /** Each line's first word and its rest, without comments and blank lines. */
    static List<String[]> rows(String name) throws IOException {
        return Files.readAllLines(Needs.PROJECT
                        .resolve("packaging/src/test/compatibility")
                        .resolve(name))
                .stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.strip().split(" +", 2))
                .toList();
    }
}
