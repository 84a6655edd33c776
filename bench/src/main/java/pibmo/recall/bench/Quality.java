package pibmo.recall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;

/** Ranks the answers to labelled queries, through the launcher. */
final class Quality {
    private static final Pattern SESSION = Pattern.compile("\"session_id\": \"([^\"]*)\"");

    @FunctionalInterface
    interface Searcher {
        /** Returns the JSON that the search prints. */
        String search(String query) throws IOException, InterruptedException;
    }

    /** A query, with the starts of the ids that answer it. Without any, it should find nothing. */
    record Question(String kind, String query, List<String> answers) {}

    private Quality() {}

    static List<Question> fromTsv(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\t", -1))
                .map(fields -> new Question(
                        fields[0], fields[2], fields[1].equals("-") ? List.of() : List.of(fields[1].split(","))))
                .toList();
    }

    static List<Question> fromJsonLines(Path file) throws IOException {
        List<Question> questions = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            try {
                JsonObject row = Json.parse(line.getBytes(UTF_8));
                questions.add(new Question(row.text("kind"), row.text("query"), row.texts("answers")));
            } catch (JsonException e) {
                throw new IOException(file + " has a line that is no query", e);
            }
        }
        return questions;
    }

    /** The lines of a report. */
    static List<String> judge(List<Question> questions, Searcher searcher) throws IOException, InterruptedException {
        Map<String, List<Double>> scores = new LinkedHashMap<>();
        List<String> report = new ArrayList<>();
        for (Question question : questions) {
            List<String> hits = SESSION.matcher(searcher.search(question.query))
                    .results()
                    .map(hit -> hit.group(1))
                    .toList();
            boolean absent = question.answers.isEmpty();
            int rank = IntStream.range(0, hits.size())
                    .filter(at -> absent || question.answers.stream().anyMatch(hits.get(at)::startsWith))
                    .findFirst()
                    .orElse(-1);
            for (String kind : absent
                    ? List.of("absent, share answered")
                    : List.of(question.kind + ", MRR@10", "all known answers, MRR@10")) {
                scores.computeIfAbsent(kind, name -> new ArrayList<>()).add(rank < 0 ? 0 : 1.0 / (rank + 1));
            }
            if (rank != (absent ? -1 : 0)) {
                report.add(
                        (absent ? "answered" : rank < 0 ? "not found" : "rank " + (rank + 1)) + ": " + question.query);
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
