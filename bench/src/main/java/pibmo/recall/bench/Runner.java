package pibmo.recall.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs shell text in a scratch home, with the launcher as {@code $RECALL}, and collects the times for a table. */
final class Runner {
    private static final double MB = 1e6;

    final Path work;
    final Path home;
    final Map<String, String> variables;
    private final Map<String, Map<String, List<Sample>>> samples = new LinkedHashMap<>();

    Runner(String launcher, Path work) throws IOException {
        this.work = work;
        this.home = Files.createDirectory(work.resolve("home"));
        this.variables = Map.of(
                "RECALL",
                launcher,
                "COPY",
                work.resolve("copy").toString(),
                "RESTIC_PASSWORD",
                "bench",
                "RESTIC_CACHE_DIR",
                work.resolve("cache").toString(),
                "BORG_BASE_DIR",
                work.resolve("cache").toString());
    }

    Sample run(String script) throws IOException, InterruptedException {
        return Sample.of(script, home, variables);
    }

    void measure(String job, String tool, String script) throws IOException, InterruptedException {
        samples.computeIfAbsent(job, name -> new LinkedHashMap<>())
                .computeIfAbsent(tool, name -> new ArrayList<>())
                .add(run(script));
    }

    /** The number that a script's output starts with. */
    long number(String script) throws IOException, InterruptedException {
        run(script);
        return Long.parseLong(Files.readString(work.resolve("log")).split("\\s", -1)[0]);
    }

    List<Sample> samplesOf(String job, String tool) {
        return samples.getOrDefault(job, Map.of()).getOrDefault(tool, List.of());
    }

    double medianOf(String job, String tool) {
        return Sample.median(samplesOf(job, tool), Sample::seconds);
    }

    String table() {
        StringBuilder table = new StringBuilder(
                "| Work | Tool | Median | Range | First row's time ÷ this | Peak memory |\n| --- | --- | --- | --- | --- | --- |\n");
        samples.forEach((job, byTool) -> {
            double first = Sample.median(byTool.values().iterator().next(), Sample::seconds);
            byTool.forEach((tool, runs) -> {
                double median = Sample.median(runs, Sample::seconds);
                DoubleSummaryStatistics range =
                        runs.stream().mapToDouble(Sample::seconds).summaryStatistics();
                table.append(String.format(
                        Locale.ROOT,
                        "| %s | %s | %.2f s | %.2f–%.2f | %.2f | %.0f MB |%n",
                        job,
                        tool,
                        median,
                        range.getMin(),
                        range.getMax(),
                        first / median,
                        (double) runs.stream()
                                        .mapToLong(Sample::peakBytes)
                                        .max()
                                        .orElse(0)
                                / MB));
            });
        });
        return table.toString();
    }
}
