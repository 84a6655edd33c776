package pibmo.recall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;

/** Ranks the answers to labelled queries, through the launcher. */
final class Quality {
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

    static List<Question> fromJsonLines(Path file) throws IOException, JsonException {
        List<Question> questions = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            JsonObject row = parse(line);
            questions.add(new Question(row.text("kind"), row.text("query"), row.texts("answers")));
        }
        return questions;
    }

    /** The lines of a report. A rank counts through the hits and then the closest. */
    static List<String> judge(List<Question> questions, Searcher searcher)
            throws IOException, JsonException, InterruptedException {
        Map<String, List<Double>> scores = new TreeMap<>();
        List<String> report = new ArrayList<>();
        for (Question question : questions) {
            JsonObject results = parse(searcher.search(question.query));
            List<String> hits = idsIn(results, "hits");
            List<String> all = Stream.concat(hits.stream(), idsIn(results, "closest").stream())
                    .limit(10)
                    .toList();
            if (question.answers.isEmpty()) {
                count(scores, "absent, share with hits", hits.isEmpty() ? 0 : 1);
                if (!results.texts("unknown_words").isEmpty()) {
                    count(scores, "absent with an unknown word, share with hits", hits.isEmpty() ? 0 : 1);
                }
                report.addAll(hits.isEmpty() ? List.of() : List.of("answered: " + question.query));
                continue;
            }
            int rank = IntStream.range(0, all.size())
                    .filter(at -> question.answers.stream().anyMatch(all.get(at)::startsWith))
                    .findFirst()
                    .orElse(-1);
            double reciprocal = rank < 0 ? 0 : 1.0 / (rank + 1);
            count(scores, question.kind + ", MRR@10", reciprocal);
            count(scores, "all known answers, MRR@10", reciprocal);
            count(scores, "all known answers, share among the hits", rank >= 0 && rank < hits.size() ? 1 : 0);
            count(scores, "all known answers, share without any result", all.isEmpty() ? 1 : 0);
            if (rank != 0) {
                report.add((rank < 0 ? "not found" : "rank " + (rank + 1)) + ": " + question.query);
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

    private static void count(Map<String, List<Double>> scores, String measure, double value) {
        scores.computeIfAbsent(measure, name -> new ArrayList<>()).add(value);
    }

    private static List<String> idsIn(JsonObject results, String group) throws JsonException {
        List<String> ids = new ArrayList<>();
        for (JsonObject hit : results.objects(group)) {
            ids.add(hit.text("session_id"));
        }
        return ids;
    }

    private static JsonObject parse(String json) throws JsonException {
        return Json.parse(json.getBytes(UTF_8));
    }
}
