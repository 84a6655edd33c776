package pibmo.recall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import pibmo.recall.agent.report.Formats;

/** Writes homes that are extreme in one way each, and names the command that this is hardest on. */
final class Extremes {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    /**
     * One home.
     *
     * @param job shared by the homes that are compared, which differ in {@code size}
     * @param before the command that readies the archive
     */
    record Case(String job, String size, Writer writer, String before, String command) {}

    /** Fills an empty home. */
    @FunctionalInterface
    interface Writer {
        void write(Path home) throws IOException;
    }

    private Extremes() {}

    static List<Case> all() {
        List<Case> cases = new ArrayList<>();
        cases.add(new Case(
                "index", "10,000 equal turns", home -> prompts(home, 0, 10_000, at -> "continue"), "sync", "index"));
        cases.add(new Case(
                "index",
                "10,000 different turns",
                home -> prompts(home, 0, 10_000, at -> "continue " + at),
                "sync",
                "index"));
        for (int turns : List.of(40_000, 10_000)) {
            cases.add(new Case(
                    "export a one-file chat",
                    Formats.count(turns, "turn"),
                    home -> chat(home, turns),
                    "sync --index",
                    "export 5e55"));
        }
        for (int turns : List.of(200_000, 50_000)) {
            cases.add(new Case(
                    "export as JSON",
                    Formats.count(turns, "turn"),
                    home -> prompts(home, 0, turns, at -> ("turn " + at + " ").repeat(20)),
                    "sync --index",
                    "export " + idOf(0) + " --format json"));
        }
        for (int conversations : List.of(100_000, 25_000)) {
            Writer many = home -> {
                for (int number = 0; number < conversations; number++) {
                    prompts(home, number, 1, at -> "hello");
                }
            };
            cases.add(new Case(
                    "restore one",
                    Formats.count(conversations, "conversation"),
                    many,
                    "sync",
                    "restore " + idOf(0) + " --to ../elsewhere"));
        }
        return cases;
    }

    private static String idOf(int number) {
        return UUID.nameUUIDFromBytes(Integer.toString(number).getBytes(UTF_8)).toString();
    }

    private static void prompts(Path home, int number, int count, IntFunction<String> text) throws IOException {
        Path folder = Files.createDirectories(home.resolve(".claude/projects/-p" + number % 200));
        String row = "{'type':'user','sessionId':'" + idOf(number)
                + "','cwd':'/p','timestamp':'%s','message':{'content':'%s'}}";
        Files.write(folder.resolve(idOf(number) + ".jsonl"), rows(row, count, text));
    }

    private static void chat(Path home, int count) throws IOException {
        Path folder = Files.createDirectories(home.resolve(".gemini/tmp/p/chats"));
        List<String> messages =
                rows("{'type':'user','timestamp':'%s','content':'%s'}", count, at -> ("word " + at + " ").repeat(20));
        Files.writeString(
                folder.resolve("session-1-5e55aaaa.json"),
                "{\"sessionId\":\"5e55aaaa\",\"messages\":[" + String.join(",", messages) + "]}");
    }

    private static List<String> rows(String form, int count, IntFunction<String> text) {
        return IntStream.range(0, count)
                .mapToObj(at -> String.format(Locale.ROOT, form, START.plusSeconds(10L * at), text.apply(at))
                        .replace('\'', '"'))
                .toList();
    }
}
