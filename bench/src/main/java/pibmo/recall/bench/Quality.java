package pibmo.recall.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ranks the answers to {@code queries.tsv}, through the launcher. */
final class Quality {
    private static final Pattern SESSION = Pattern.compile("\"session_id\": \"([^\"]*)\"");

    @FunctionalInterface
    interface Searcher {
        /** Returns the JSON that the search prints. */
        String search(String query) throws IOException, InterruptedException;
    }

    private Quality() {}

    /** The lines of a report. */
    static List<String> judge(Path queries, Searcher searcher) throws IOException, InterruptedException {
        Map<String, List<Double>> scores = new LinkedHashMap<>();
        List<String> report = new ArrayList<>();
        for (String line : Files.readAllLines(queries).stream()
                .filter(line -> !line.startsWith("#"))
                .toList()) {
            String[] fields = line.split("\t", -1);
            List<String> hits = SESSION.matcher(searcher.search(fields[2]))
                    .results()
                    .map(hit -> hit.group(1))
                    .toList();
            boolean absent = fields[1].equals("-");
            int rank = IntStream.range(0, hits.size())
                    .filter(at -> absent || Stream.of(fields[1].split(",")).anyMatch(hits.get(at)::startsWith))
                    .findFirst()
                    .orElse(-1);
            for (String kind : absent
                    ? List.of("absent, share answered")
                    : List.of(fields[0] + ", MRR@10", "all known answers, MRR@10")) {
                scores.computeIfAbsent(kind, name -> new ArrayList<>()).add(rank < 0 ? 0 : 1.0 / (rank + 1));
            }
            if (rank != (absent ? -1 : 0)) {
                report.add((absent ? "answered" : rank < 0 ? "not found" : "rank " + (rank + 1)) + ": " + fields[2]);
            }
        }
        scores.forEach((kind, each) -> report.add(String.format(
                Locale.ROOT,
                "%s: %.2f of %d queries",
                kind,
                each.stream().mapToDouble(Double::doubleValue).average().orElse(0),
                each.size())));
        return report;
    }
}
