package pibmo.recall.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.agent.sync.Sync;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Host;
import pibmo.recall.installer.process.NativeLibraries;

/** Runs the benchmarks, as {@code bench/run [SUITE] [ROUNDS] [TOOL...]}. Prints Markdown. */
public final class Bench {
    private static final int BUSY_HOURS = 3;
    private static final int IDLE_RUNS = 5;
    private static final int RUNS_IN_A_YEAR = 365 * 24;
    private static final double MB = 1e6;

    private final Runner runner;
    private final Path work;
    private final Path home;
    private final Map<String, String> variables;

    private Bench(Runner runner) {
        this.runner = runner;
        this.work = runner.work;
        this.home = runner.home;
        this.variables = runner.variables;
    }

    public static void main(String[] args) throws IOException, JsonException, SQLException, InterruptedException {
        NativeLibraries.useUnpacked();
        String suite = args.length > 1 ? args[1] : "standard";
        int rounds = args.length > 2 ? Integer.parseInt(args[2]) : 3;
        List<Tool> tools = args.length > 3
                ? Stream.of(args)
                        .skip(3)
                        .map(name -> Tool.valueOf(name.toUpperCase(Locale.ROOT)))
                        .toList()
                : List.of(Tool.values());
        Path work =
                Files.createTempDirectory(Path.of(System.getenv().getOrDefault("TMPDIR", "/var/tmp")), "recall-bench");
        try {
            Bench bench = new Bench(new Runner(args[0], work));
            Path project = Path.of(System.getProperty("recall.project", "."));
            switch (suite) {
                case "standard" -> bench.compare(1, rounds, tools);
                case "large" -> bench.compare(10, rounds, tools);
                case "giant" -> bench.giant();
                case "year" -> bench.year();
                case "search" -> bench.search(1, rounds);
                case "search-large" -> bench.search(10, rounds);
                case "extremes" -> bench.extremes();
                case "extract" -> bench.extract(rounds);
                case "idle" -> System.out.print(new KeepingSuites(bench.runner).idle(1));
                case "idle-large" -> System.out.print(new KeepingSuites(bench.runner).idle(10));
                case "clones" -> System.out.print(new KeepingSuites(bench.runner).clones(rounds));
                case "pack" -> System.out.print(new PackingSuite(bench.runner).run(project));
                case "quality" -> bench.quality(project);
                case "blame" -> System.out.print(BlameAccuracy.of(project, bench.home, bench.variables));
                case "real-work" -> bench.realWork(project, rounds);
                default ->
                    throw new IllegalArgumentException(
                            "the suites are standard, large, giant, year, idle, idle-large, clones, pack, search, search-large, extremes, extract, quality, blame and real-work");
            }
        } finally {
            new ProcessBuilder("rm", "-rf", work.toString()).start().waitFor();
        }
    }

    private void compare(int scale, int rounds, List<Tool> tools) throws IOException, InterruptedException {
        Home seeded = new Home(home, scale);
        seeded.generate();
        runner.run("echo \"$(find . -type f | wc -l) files, $(du -sb . | cut -f1) bytes\"");
        System.out.println(Files.readString(work.resolve("log")));
        List<Long> newBytes = new ArrayList<>();
        for (int round = 1; round <= rounds; round++) {
            for (Tool tool : tools) {
                System.err.println("round " + round + ": " + tool.id());
                runner.run(tool.setUp + "; find . -type f -exec cat {} + >/dev/null");
                runner.measure("first run", tool.id(), tool.copy);
                for (int hour = 0; hour < BUSY_HOURS; hour++) {
                    newBytes.add(seeded.busyHour());
                    // As in any real hour, most files are not from the very moment of the run.
                    Thread.sleep(200);
                    runner.measure("busy hour", tool.id(), tool.copy);
                }
                for (int idle = 0; idle < IDLE_RUNS; idle++) {
                    runner.measure("nothing changed", tool.id(), tool.copy);
                }
                if (tool == Tool.RECALL) {
                    verify();
                }
                seeded.reset();
                runner.run("rm -rf \"$COPY\" ../cache");
            }
        }
        System.out.print(runner.table());
        List<Sample> busy = runner.samplesOf("busy hour", tools.get(0).id());
        System.out.printf(
                Locale.ROOT,
                "%nFor %.1f MB of new bytes in a busy hour, %s wrote %.1f MB, and dirtied %.1f MB of blocks.%n",
                newBytes.stream().sorted().toList().get(newBytes.size() / 2) / MB,
                tools.get(0).id(),
                Sample.median(busy, Sample::bytesWritten) / MB,
                Sample.median(busy, Sample::blockBytes) / MB);
    }

    private void verify() throws IOException, InterruptedException {
        runner.run("find \"$COPY\" -type f -exec cat {} + >/dev/null");
        runner.measure("verify", Tool.RECALL.id(), "exec \"$RECALL\" verify --root \"$COPY\"");
        runner.measure(
                "verify",
                "openssl",
                "find \"$COPY\"/machines/*/raw -type f -exec openssl dgst -sha256 {} + >/dev/null");
    }

    /** A 12 GB transcript that holds a 600 MB line is copied, grows, and is verified. */
    private void giant() throws IOException, InterruptedException {
        Transcript transcript = new Transcript(new SplittableRandom(1), true);
        Path file = home.resolve(transcript.path());
        transcript.append(file, 100_000_000);
        runner.run("cp " + transcript.path()
                + " ../part; { printf '{\"text\":\"'; head -c 600000000 /dev/zero | tr '\\0' x; echo '\"}';"
                + " for i in $(seq 113); do cat ../part; done; } >>" + transcript.path());
        runner.measure("first run", Tool.RECALL.id(), Tool.RECALL.copy);
        transcript.append(file, 200_000);
        runner.measure("append", Tool.RECALL.id(), Tool.RECALL.copy);
        verify();
        System.out.printf(Locale.ROOT, "1 file, %d bytes%n%n", Files.size(file));
        System.out.print(runner.table());
    }

    /** An archive that has had a year of idle scheduled runs, beside one of the same few files that has had none. */
    private void year() throws IOException, InterruptedException {
        for (int number = 0; number < 10; number++) {
            Transcript transcript = new Transcript(new SplittableRandom(number), false);
            transcript.append(home.resolve(transcript.path()), 10_000);
        }
        String scheduled = Tool.RECALL.copy + " --scheduled 1h";
        runner.run("\"$RECALL\" sync --root \"$COPY\"; \"$RECALL\" sync --root ../fresh");
        // In this process and by a made-up clock, since starting Java that often would take an hour.
        Host real = Host.ofThisProcess();
        SyncOptions hourly = new SyncOptions(
                false,
                false,
                false,
                Optional.of(Duration.ofHours(1)),
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Duration.ZERO);
        for (int hour = 0; hour < RUNS_IN_A_YEAR; hour++) {
            Host host = new Host(
                    real.kernel(),
                    Map.of("HOME", home.toString()),
                    home,
                    Clock.offset(real.clock(), Duration.ofHours(hour - RUNS_IN_A_YEAR)));
            Sync.run(Clients.sources(host), new Root(work.resolve("copy")), hourly, new Listener() {});
        }
        runner.run("echo \"Bytes after a year, and at the start:\" $(du -sb \"$COPY\" ../fresh | cut -f1)");
        System.out.println(Files.readString(work.resolve("log")));
        for (int idle = 0; idle < 4 * IDLE_RUNS; idle++) {
            runner.measure("nothing changed", "after a year", scheduled);
            runner.measure("nothing changed", "fresh", "COPY=../fresh; " + scheduled);
        }
        System.out.print(runner.table());
    }

    private void search(int scale, int rounds) throws IOException, InterruptedException {
        new Home(home, scale).generate();
        double scan = indexAndSearch(
                rounds,
                Map.of(
                        "a rare word",
                        Prose.word(50_000),
                        "a common word",
                        Prose.word(0),
                        "three common words",
                        Prose.word(1) + " " + Prose.word(5) + " " + Prose.word(20),
                        "an absent word",
                        "xylophone"));
        double[] mcp = McpSearches.time(requireNonNull(variables.get("RECALL")), work.resolve("copy"), home);
        double p95 = mcp[mcp.length * 95 / 100];
        System.out.printf(
                Locale.ROOT,
                "%nOver MCP, a warm search took %.3f s, and %.3f s at the 95th percentile: %.2f times rg's scan for the rare word.%n",
                mcp[mcp.length / 2],
                p95,
                p95 / scan);
    }

    private void extremes() throws IOException, InterruptedException {
        for (Extremes.Case one : Extremes.all()) {
            one.writer().write(home);
            runner.run("\"$RECALL\" " + one.before() + " --root \"$COPY\"");
            runner.measure(one.job(), one.size(), "exec \"$RECALL\" " + one.command() + " --root \"$COPY\" >/dev/null");
            runner.run("rm -rf .claude .gemini ../elsewhere \"$COPY\"");
        }
        System.out.print(runner.table());
    }

    /** A 2 GB database that gains 1 MB of rows between two runs. */
    private void extract(int rounds) throws IOException, SQLException, InterruptedException {
        OpencodeDatabase database = new OpencodeDatabase(home.resolve(".local/share/opencode/opencode.db"));
        database.addConversations((long) (345 * MB));
        String file = ".local/share/opencode/opencode.db";
        runner.measure("first run", "recall", Tool.RECALL.copy);
        List<Long> growth = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            database.continueConversations((long) MB);
            long before = runner.number("cat " + file + " >/dev/null; du -sb \"$COPY\"");
            runner.measure("1 MB of new rows", "recall", Tool.RECALL.copy);
            runner.measure("1 MB of new rows", "cp", "cp " + file + " ../cp.db");
            growth.add(runner.number("rm ../cp.db; du -sb \"$COPY\"") - before);
            runner.measure("nothing changed", "recall", Tool.RECALL.copy);
        }
        System.out.print(runner.table());
        System.out.printf(
                Locale.ROOT,
                "%nThe database has %.2f GB. The archive grew by at most %.2f MB. A run with nothing new opened it %d times.%n",
                runner.number("du -b " + file) / MB / 1000,
                Collections.max(growth) / MB,
                runner.number(
                        "strace -f -e trace=open,openat -o ../calls \"$RECALL\" sync --root \"$COPY\" >/dev/null; grep -c 'opencode[.]db' ../calls || true"));
    }

    /** Real transcripts, which are kept beside the project. */
    private void realWork(Path project, int rounds) throws IOException, JsonException, InterruptedException {
        Path data = project.resolveSibling("shared/data/real-work");
        Sample.of("tar --zstd -xf \"$DATA/home.tar.zst\"", home, Map.of("DATA", data.toString()));
        indexAndSearch(
                rounds,
                Map.of(
                        "a rare word",
                        "gitea",
                        "a common word",
                        "file",
                        "four common words",
                        "error test file function"));
        System.out.println();
        judge(Quality.fromJsonLines(data.resolve("queries.jsonl")));
    }

    /** Returns the seconds of rg's scan for the rare word. */
    private double indexAndSearch(int rounds, Map<String, String> queries) throws IOException, InterruptedException {
        runner.run(Tool.RECALL.copy);
        // From here on there is one copy of the transcripts, so that it can stay in memory.
        String transcripts = "find \"$COPY\"/machines/*/raw -name '*.jsonl'";
        runner.run("rm -r .claude .codex; " + transcripts + " -exec cat {} + >/dev/null");
        for (int round = 0; round < rounds; round++) {
            runner.measure("index", "recall", "exec \"$RECALL\" index --rebuild --root \"$COPY\"");
            runner.measure("index", "gzip -1", transcripts + " -exec gzip -1c {} + >/dev/null");
        }
        runner.run("echo \"Bytes of the index, and of the transcripts:\" $(du -sb \"$COPY\"/index | cut -f1) $("
                + transcripts + " -exec cat {} + | wc -c)");
        System.out.println(Files.readString(work.resolve("log")));
        for (Map.Entry<String, String> query : new TreeMap<>(queries).entrySet()) {
            for (int run = 0; run < IDLE_RUNS; run++) {
                runner.measure(
                        query.getKey(),
                        "recall",
                        "\"$RECALL\" search --root \"$COPY\" " + query.getValue() + " || [ $? = 5 ]");
                runner.measure(
                        query.getKey(),
                        "rg -l",
                        "rg -lF --no-ignore '" + query.getValue() + "' \"$COPY\"/machines || [ $? = 1 ]");
            }
        }
        runner.run(
                "\"$RECALL\" list --limit 1 --json --root \"$COPY\" | jq '{hook_event_name: \"SessionStart\", cwd: .conversations[0].cwd}' >../event");
        for (int run = 0; run < IDLE_RUNS; run++) {
            String hook = "\"$RECALL\" hook --brief --root \"$COPY\" <../event | grep -q additionalContext";
            runner.run("rm -f \"$COPY\"/index/lucene/summaries");
            runner.measure("context, after a rebuild", "recall", hook);
            runner.measure("context", "recall", hook);
            runner.measure("usage", "recall", "exec \"$RECALL\" usage --root \"$COPY\"");
        }
        System.out.print(runner.table());
        double scan = runner.medianOf("a rare word", "rg -l");
        System.out.println();
        new TreeSet<>(queries.keySet())
                .forEach(job -> System.out.printf(
                        Locale.ROOT,
                        "A search for %s took %.2f times rg's scan for the rare word.%n",
                        job,
                        runner.medianOf(job, "recall") / scan));
        return scan;
    }

    private void quality(Path project) throws IOException, JsonException, InterruptedException {
        Path data = project.resolveSibling("shared/data/public/home");
        Sample.of(
                "for c in claude codex gemini; do cp -rT --no-preserve=mode \"$DATA/$c\" .$c; done",
                home,
                Map.of("DATA", data.toString()));
        runner.run(Tool.RECALL.copy + " --index");
        judge(Quality.fromTsv(project.resolve("bench/queries.tsv")));
    }

    private void judge(List<Quality.Question> questions) throws IOException, JsonException, InterruptedException {
        Quality.judge(questions, query -> {
                    Map<String, String> withQuery = new HashMap<>(variables);
                    withQuery.put("QUERY", query);
                    Sample.of(
                            "\"$RECALL\" search --json --root \"$COPY\" -- \"$QUERY\" 2>/dev/null || [ $? = 5 ]",
                            home,
                            withQuery);
                    return Files.readString(work.resolve("log"));
                })
                .forEach(System.out::println);
    }
}
