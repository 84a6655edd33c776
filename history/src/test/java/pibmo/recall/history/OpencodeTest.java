package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.restore.Request;
import pibmo.recall.history.restore.Restore;
import pibmo.recall.history.restore.Restored;
import pibmo.recall.history.search.Hit;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Usage;

class OpencodeTest extends WithAnIndex {
    private static final String ID = "ses_d51a2a1d4ffevQvWlbaTRy65iu";
    private static final String CHILD = "ses_d51a14341ffeWP9vFhuHIEgcx9";

    private Path database;

    @BeforeEach
    void converse() throws Exception {
        database = laptop.write("local/share/opencode/opencode.db", "");
        laptop.write("local/share/opencode/auth.json", "DUMMY");
        change("""
            CREATE TABLE session (id TEXT PRIMARY KEY, parent_id, directory, title, model, tokens_cache_read, time_created, time_updated);
            CREATE TABLE message (id TEXT PRIMARY KEY, session_id, time_created, time_updated, data);
            CREATE TABLE part (id TEXT PRIMARY KEY, message_id, session_id, time_created, time_updated, data)""");
        change(
                "INSERT INTO session VALUES (?, NULL, ?, 'Rounding', '{\"id\":\"m\"}', 7, 1798221684292, 1)",
                ID,
                laptop.home.folder().toString());
        change(
                "INSERT INTO session VALUES (?, ?, ?, 'Look', NULL, 0, 1798221684299, 1)",
                CHILD,
                ID,
                laptop.home.folder().toString());
        message(ID, "m1", "{'role':'user'}");
        part(ID, "m1", "p1", "{'type':'text','text':'\\'fix the cart\\''}");
        part(ID, "m1", "p2", "{'type':'text','text':'Called the Read tool','synthetic':true}");
        message(
                ID,
                "m2",
                "{'role':'assistant','modelID':'m','tokens':{'input':12,'output':3,'reasoning':2,'cache':{'read':7}}}");
        part(
                ID,
                "m2",
                "p3",
                "{'type':'tool','tool':'bash','state':{'status':'running','input':{'command':'npm test'}}}");
        message(CHILD, "m3", "{'role':'user'}");
        part(CHILD, "m3", "p4", "{'type':'text','text':'look for walruses'}");
    }

    @Test
    void callThatEndsLaterIsOneCallAndDeletedTurnsAreMarked() throws Exception {
        update();
        part(
                ID,
                "m2",
                "p3",
                "{'type':'tool','tool':'bash','state':{'status':'error','input':{'command':'npm test'},"
                        + "'error':'The user rejected permission to use this specific tool call with the following feedback: use pnpm'}}");
        message(ID, "m5", "{'role':'user'}");
        part(ID, "m5", "p5", "{'type':'text','text':'use floats'}");
        message(ID, "m6", "{'role':'assistant'}");
        part(ID, "m6", "p6", "{'type':'text','text':'Done.'}");
        update();
        change("DELETE FROM part WHERE id > 'p4'");

        assertThat(turnsOf(ID))
                .containsExactly(
                        "user: fix the cart",
                        "tool_output (client): Called the Read tool",
                        "tool_call bash: npm test",
                        "tool_output refused: The user refused this call.",
                        "user: use pnpm",
                        "user rewound: use floats",
                        "assistant rewound: Done.");
        assertThat(conversations()).extracting(Conversation::title).containsExactly("Rounding");
        assertThat(hits("walruses"))
                .singleElement()
                .extracting(Hit::ref)
                .asString()
                .startsWith("aTRy65iu:");
    }

    @Test
    void textThatChangesIsShownOnceAndAsItIsNow() throws Exception {
        message(ID, "msg_9", "{'role':'assistant'}");
        part(ID, "msg_9", "prt_9", "{'type':'text','text':'A long first wording'}");
        update();
        change("UPDATE part SET data = replace(data, 'A long first', 'Second') WHERE id = 'prt_9'");

        assertThat(turnsOf(ID))
                .filteredOn(turn -> turn.contains("wording"))
                .containsExactly("assistant: Second wording");
    }

    @Test
    void tokensAreUsage() throws Exception {
        laptop.sync();
        Client client = Clients.named("opencode").orElseThrow();
        String path = "opencode.db.extract/" + ID + ".jsonl";
        List<Usage> usage = new ArrayList<>();

        try (SeekableByteChannel in = Files.newByteChannel(archive.raw("opencode/" + path))) {
            client.parser(client.classify(new RelativePath(path))).parse(in, Parser.Checkpoint.START, record -> {
                usage.addAll(record.usage());
                return true;
            });
        }

        assertThat(usage).containsExactly(new Usage("m2", "m", 12, 5, 7, 0));
    }

    @Test
    void withoutTheProgramRestoreLeavesItsExportsAndTheLineImportsThem() throws Exception {
        laptop.sync();
        assertThat(restore().files()).extracting(Restored.Outcome::fate).containsOnly(Restored.Fate.PRESENT);
        Files.delete(database);
        update();
        assertThat(conversations()).extracting(Conversation::deleted).containsExactly(true);

        Restored restored = restore();

        Path export = database.resolveSibling("recall-import/" + ID + ".json");
        assertThat(restored.resume())
                .endsWith("opencode import " + export + " && opencode import " + export.resolveSibling(CHILD + ".json")
                        + " && opencode -s " + ID);
        assertThat(Files.readString(export).replace('"', '\''))
                .contains(
                        "'tokens':{'cache':{'read':7}}",
                        "'model':{'id':'m'}",
                        "'id':'p3','sessionID':'" + ID + "','messageID':'m2'");
        assertThat(restore().files()).extracting(Restored.Outcome::fate).containsOnly(Restored.Fate.RESTORED);
    }

    @Test
    void importThatDoesNothingIsAFailure() throws Exception {
        laptop.sync();
        Files.delete(database);
        laptop.standIn("opencode", "echo Failed to read session data");
        laptop.environment.put("PATH", laptop.home.path("bin") + ":/usr/bin:/bin");

        Restored restored = restore();

        assertThat(restored.files())
                .allMatch(file ->
                        file.fate() == Restored.Fate.FAILED && file.message().contains("Failed to read"));
        assertThat(restored.resume()).isEmpty();
    }

    private Restored restore() throws IOException {
        List<Restored> results = new ArrayList<>();
        Request request = new Request(
                Request.Scope.NAMED,
                List.of("aTRy65iu"),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                false);
        Restore.run(laptop.host(), laptop.root, request, new Listener() {}, results::add);
        return results.get(0);
    }

    private void message(String session, String id, String data) throws SQLException {
        change("REPLACE INTO message VALUES (?, ?, 1798221685091, 1, ?)", id, session, data.replace('\'', '"'));
    }

    private void part(String session, String message, String id, String data) throws SQLException {
        change(
                "REPLACE INTO part VALUES (?, ?, ?, 1798221685091, 1, ?)",
                id,
                message,
                session,
                data.replace('\'', '"'));
    }

    private void change(String sql, Object... values) throws SQLException {
        try (Sqlite db = Sqlite.open(database)) {
            db.script("PRAGMA synchronous = OFF");
            if (values.length == 0) {
                db.script(sql);
            } else {
                db.update(sql, values);
            }
        }
    }
}
