package pibmo.recall.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.Sqlite;

/**
 * Generates a seeded database in opencode's tables. As in a recorded one, the table of events has 4.5 times the bytes of
 * the messages and parts.
 */
final class OpencodeDatabase {
    private static final int STEPS = 60;
    private static final int DIFFERENT_OUTPUTS = 2000;

    private final Path file;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Prose prose = new Prose(random);
    private final List<String> outputs = new ArrayList<>();
    private long time = 1_790_000_000_000L;
    private int sessions;

    OpencodeDatabase(Path file) throws IOException, SQLException {
        this.file = file;
        Files.createDirectories(Disk.parentOf(file));
        try (Sqlite db = Sqlite.open(Files.createFile(file))) {
            db.script("""
                PRAGMA journal_mode = WAL;
                CREATE TABLE session (id TEXT PRIMARY KEY, parent_id, directory, title, time_created, time_updated);
                CREATE TABLE message (id TEXT PRIMARY KEY, session_id, time_created, time_updated, data);
                CREATE TABLE part (id TEXT PRIMARY KEY, message_id, session_id, time_created, time_updated, data);
                CREATE TABLE event (id INTEGER PRIMARY KEY, data);
                CREATE INDEX message_session ON message (session_id, time_created, id);
                CREATE INDEX part_session ON part (session_id)""");
        }
        while (outputs.size() < DIFFERENT_OUTPUTS) {
            outputs.add(prose.output((int) (200 * Math.exp(5 * random.nextDouble()))));
        }
    }

    /** Adds conversations until their rows have this many bytes. */
    void addConversations(long bytes) throws SQLException {
        write(bytes, db -> {
            String id = idOf(++sessions);
            db.update("INSERT INTO session VALUES (?, NULL, '/p', ?, ?, ?)", id, prose.sentences(30), time, time);
            return steps(db, id, STEPS);
        });
    }

    /** Adds this many bytes of rows to the conversations that are there, and leaves their own rows alone. */
    void continueConversations(long bytes) throws SQLException {
        write(bytes, db -> steps(db, idOf(1 + random.nextInt(sessions)), STEPS / 4));
    }

    private interface Addition {
        long to(Sqlite db) throws SQLException;
    }

    private void write(long bytes, Addition addition) throws SQLException {
        try (Sqlite db = Sqlite.open(file)) {
            db.script("PRAGMA synchronous = OFF");
            for (long written = 0; written < bytes; ) {
                db.script("BEGIN");
                written += addition.to(db);
                db.script("COMMIT");
            }
        }
    }

    private long steps(Sqlite db, String session, int count) throws SQLException {
        long bytes = 0;
        for (int step = 0; step < count; step++) {
            String message = "msg_" + ++time;
            String data = "{\"role\":\"assistant\",\"modelID\":\"m\",\"tokens\":{\"input\":1200,\"output\":80}}";
            db.update("INSERT INTO message VALUES (?, ?, ?, ?, ?)", message, session, time, time, data);
            bytes += data.length();
            for (String part : List.of(
                    "{\"type\":\"step-start\"}",
                    "{\"type\":\"text\",\"text\":\"" + prose.sentences(200) + "\"}",
                    "{\"type\":\"tool\",\"tool\":\"bash\",\"state\":{\"status\":\"completed\",\"input\":{\"command\":\"make\"},\"output\":\""
                            + outputs.get(random.nextInt(outputs.size())) + "\"}}",
                    "{\"type\":\"step-finish\"}")) {
                db.update(
                        "INSERT INTO part VALUES (?, ?, ?, ?, ?, ?)",
                        "prt_" + ++time,
                        message,
                        session,
                        time,
                        time,
                        part);
                db.update("INSERT INTO event VALUES (NULL, zeroblob(?))", part.length() * 9 / 2);
                bytes += part.length();
            }
        }
        return bytes;
    }

    private static String idOf(int number) {
        return "ses_" + HexFormat.of().toHexDigits(number * 0x9E3779B97F4A7C15L);
    }
}
