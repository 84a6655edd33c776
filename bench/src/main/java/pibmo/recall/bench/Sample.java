package pibmo.recall.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Measures one whole process, with the bytes that it handed to write calls, and the blocks that the kernel counts as
 * dirtied.
 */
record Sample(double seconds, long peakBytes, long bytesWritten, long blockBytes) {
    private static final int SECTOR = 512;

    /** Runs shell text with nothing but this home and a PATH, after all earlier writes have reached the disk. */
    static Sample of(String script, Path home, Map<String, String> variables) throws IOException, InterruptedException {
        Path usage = home.resolveSibling("usage");
        Path log = home.resolveSibling("log");
        ProcessBuilder builder = in(
                        home,
                        variables,
                        "/usr/bin/time",
                        "-f",
                        "%M %O",
                        "-o",
                        usage.toString(),
                        "sh",
                        "-ec",
                        "(" + script + "); grep wchar /proc/$$/io >../written")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        new ProcessBuilder("sync", "-f", home.toString()).start().waitFor();
        long start = System.nanoTime();
        int status = builder.start().waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (status != 0) {
            throw new IOException("\"" + script + "\" ended with " + status + ": " + Files.readString(log));
        }
        String[] figures = Files.readString(usage).strip().split(" ", -1);
        return new Sample(
                seconds,
                Long.parseLong(figures[0]) * 1024,
                Long.parseLong(Files.readString(home.resolveSibling("written")).replaceAll("\\D", "")),
                Long.parseLong(figures[1]) * SECTOR);
    }

    static double median(List<Sample> samples, ToDoubleFunction<Sample> figure) {
        double[] sorted = samples.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    static ProcessBuilder in(Path home, Map<String, String> variables, String... command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH", "JAVA_HOME"));
        builder.environment().put("HOME", home.toString());
        builder.environment().putAll(variables);
        return builder;
    }
}
