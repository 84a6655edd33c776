package pibmo.recall.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.host.ShellWord;

/** Measures the room that packed files take beside zstd, and the time to read them beside plain ones. */
record PackingSuite(Runner runner) {
    private static final int READS = 11;
    private static final int REWRITES = 50;
    private static final int SNAPSHOTS = 30;
    private static final int MESSAGES_PER_REWRITE = 20;
    private static final int ROWS_PER_SNAPSHOT = 1000;
    private static final String PACK = "\"$RECALL\" pack --older-than 0 --root \"$COPY\"";
    private static final String STORED =
            "find \"$COPY\"/machines/*/ -type f \\( -path '*/raw/*' -o -path '*/odd/*' \\)";

    String run(Path project) throws IOException, SQLException, InterruptedException {
        List<String> rows = List.of(realWork(project), rewrites(), snapshots());
        return "| Stored files | Plain | The current versions | Packed | zstd -9 on each |\n| --- | --- | --- | --- | --- |\n"
                + String.join("", rows) + "\n" + runner.table();
    }

    private String realWork(Path project) throws IOException, InterruptedException {
        Path data = project.resolveSibling("shared/data/real-work/home.tar.zst");
        runner.run("tar --zstd -xf " + ShellWord.quote(data) + "; " + Tool.RECALL.copy + " --index");
        runner.run("cp -a \"$COPY\" ../plain");
        String row = pack("real-work", runner.number("find . -type f -exec cat {} + | wc -c"));
        String largest = "$(\"$RECALL\" du --json --root ../plain | jq -r '.conversations[0].session_id')";
        String hit = "$(\"$RECALL\" search gitea --json --root ../plain | jq -r '.hits[0].ref')";
        runner.run("echo " + largest + " >../largest; echo " + hit + " >../hit");
        Map<String, String> reads = new TreeMap<>(Map.of(
                "search for a rare word", "search gitea",
                "search for four common words", "search error test file function",
                "show a hit", "show $(cat ../hit)",
                "show the largest conversation", "show $(cat ../largest)"));
        for (Map.Entry<String, String> read : reads.entrySet()) {
            for (int run = 0; run < READS; run++) {
                String command = "exec \"$RECALL\" " + read.getValue() + " >/dev/null --root ";
                runner.measure(read.getKey(), "packed", command + "\"$COPY\"");
                runner.measure(read.getKey(), "plain", command + "../plain");
            }
        }
        return clear(row);
    }

    /** A chat that is one JSON document, whose head changes with every message. */
    private String rewrites() throws IOException, InterruptedException {
        Path chat = runner.home.resolve(".gemini/tmp/shop/chats/session-2026-01-01T00-00-0f3a91c2.json");
        Files.createDirectories(chat.getParent());
        Prose prose = new Prose(new SplittableRandom(1));
        List<String> messages = new ArrayList<>();
        for (int rewrite = 0; rewrite < REWRITES; rewrite++) {
            for (int message = 0; message < MESSAGES_PER_REWRITE; message++) {
                messages.add("{\"id\":\"" + prose.uuid() + "\",\"type\":\"user\",\"content\":\"" + prose.output(5000)
                        + "\"}");
            }
            Files.writeString(
                    chat,
                    "{\"sessionId\":\"0f3a91c2\",\"lastUpdated\":\""
                            + Instant.ofEpochSecond(1_767_225_600L + rewrite * 3600L) + "\",\"messages\":["
                            + String.join(",\n", messages) + "]}");
            runner.run(Tool.RECALL.copy);
        }
        return clear(pack(REWRITES + " rewrites of a JSON chat", Files.size(chat)));
    }

    /** Each day adds rows under random keys, which touches the whole index, and changes some old rows. */
    private String snapshots() throws IOException, SQLException, InterruptedException {
        Path file = runner.home.resolve(".gemini/antigravity/conversations/0f3a91c2.db");
        Files.createDirectories(file.getParent());
        SplittableRandom random = new SplittableRandom(2);
        Prose prose = new Prose(random);
        try (Sqlite db = Sqlite.open(Files.createFile(file))) {
            db.script("CREATE TABLE steps (id TEXT PRIMARY KEY, day INTEGER, text TEXT)");
            for (int snapshot = 1; snapshot <= SNAPSHOTS; snapshot++) {
                int day = snapshot;
                db.transaction(() -> {
                    for (int row = 0; row < ROWS_PER_SNAPSHOT; row++) {
                        db.update("INSERT INTO steps VALUES (?, ?, ?)", prose.uuid(), day, prose.output(1500));
                    }
                    db.update("UPDATE steps SET day = ? WHERE rowid % 100 = ?", day, random.nextInt(100));
                });
                runner.run(Tool.RECALL.copy + " --rescan");
            }
        }
        return clear(pack(SNAPSHOTS + " snapshots of a database", Files.size(file)));
    }

    /** Takes the size of what the client has now, and returns a row of the table. */
    private String pack(String name, long current) throws IOException, InterruptedException {
        long plain = runner.number(STORED + " -exec cat {} + | wc -c");
        runner.measure("pack " + name, "recall", "exec " + PACK);
        long packed = runner.number(STORED + " -exec cat {} + | wc -c");
        runner.run(
                "\"$RECALL\" verify --root \"$COPY\"; cp -a \"$COPY\" ../unpacked; \"$RECALL\" unpack --root ../unpacked");
        runner.measure("pack " + name, "zstd -9", "COPY=../unpacked; " + STORED + " -exec zstd -9c {} + | wc -c");
        long zstd = Long.parseLong(Files.readString(runner.work.resolve("log")).strip());
        return String.format(
                Locale.ROOT,
                "| %s | %.1f MB | %.1f MB | %.1f MB, or %.2f of those | %.1f MB |%n",
                name,
                plain / 1e6,
                current / 1e6,
                packed / 1e6,
                (double) packed / current,
                zstd / 1e6);
    }

    private String clear(String row) throws IOException, InterruptedException {
        runner.run("rm -rf .claude .codex .gemini \"$COPY\" ../plain ../unpacked");
        return row;
    }
}
