package pibmo.recall.agent.sync;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.testing.OnALaptop;
import pibmo.recall.testing.StandInSources;
import pibmo.recall.testing.Trees;

class ExtractTest extends OnALaptop {
    private static final String A = "codex/store.db.extract/a.jsonl";
    private static final String CHAT_ROW = "{'table':'chat','key':'a','row':{'id':'a'}}";

    private Path store;

    @BeforeEach
    void makeStore() throws Exception {
        store = laptop.write("codex/store.db", "");
        change("PRAGMA journal_mode = WAL;" + StandInSources.STORE
                + "INSERT INTO chat VALUES ('a'); INSERT INTO line VALUES ('1', 'a', 5, 'one')");
    }

    @Test
    void onlyListedTablesAreTakenAndAnUnknownOneIsReported() throws Exception {
        change("CREATE TABLE vault (secret); INSERT INTO vault VALUES ('DUMMY-new')");

        assertThat(laptop.sync().warnings()).anyMatch(warning -> warning.contains("leaves out: vault."));

        assertThat(lines()).containsExactly(CHAT_ROW, line("1", "'one'"));
        for (Path file : Trees.files(laptop.root.folder())) {
            assertThat(file).content(ISO_8859_1).doesNotContain("DUMMY");
        }
        assertThat(Trees.files(store.resolveSibling(""))).containsExactly(store);
    }

    @Test
    void changedAndDeletedRowsAreAppendedThoughNoTimeOrSizeMoves() throws Exception {
        change("INSERT INTO line VALUES ('2', 'a', 5, 'two')");
        laptop.counts();

        change("UPDATE line SET text = 'uno' WHERE id = '1'");
        assertThat(laptop.counts()).isEqualTo("1 appended");
        change("DELETE FROM line WHERE id = '2'");
        laptop.counts();
        change("INSERT INTO line VALUES ('2', 'a', 5, 'two')");
        laptop.counts();

        assertThat(lines())
                .containsExactly(
                        CHAT_ROW,
                        line("1", "'one'"),
                        line("2", "'two'"),
                        line("1", "'uno'"),
                        "{'table':'line','key':'2','deleted':true}",
                        line("2", "'two'"));
        assertThat(laptop.counts("rescan")).isEqualTo("1 unchanged");
        archive.assertSound();
    }

    @Test
    void everyValueCanBeHadAgainAndAnyIdHasAFile() throws Exception {
        change("""
            INSERT INTO line VALUES ('2', 'a', 5, CAST('é' AS BLOB)), ('3', 'a', 5, x'ff00'), ('4', 'a', 5, NULL),
                ('5', 'a', 5, 1.5), ('6', 'a', 5, 'a' || char(10, 0) || 'b'), ('7","row":', 'a', 5, '');
            INSERT INTO chat VALUES ('../x'), (''), (NULL)""");

        laptop.counts();

        assertThat(lines())
                .contains(
                        line("2", "{'blob':'é'}"),
                        line("3", "{'base64':'/wA='}"),
                        line("4", "null"),
                        line("5", "1.5"),
                        line("6", "'a\\n\\u0000b'"));
        assertThat(archive.raw("codex/store.db.extract/%2E%2E%2Fx.jsonl")).exists();
        assertThat(laptop.counts("rescan")).isEqualTo("3 unchanged");
    }

    @Test
    void clientWritesOnWhileItIsReadAndItsOpenTransactionIsLeftOut() throws Exception {
        try (Sqlite client = Sqlite.open(store)) {
            client.script(
                    "INSERT INTO line VALUES ('2', 'a', 5, 'two'); BEGIN; INSERT INTO line VALUES ('3', 'a', 5, 'open')");
            laptop.counts();
            client.script("COMMIT");
        }

        assertThat(lines()).containsExactly(CHAT_ROW, line("1", "'one'"), line("2", "'two'"));
    }

    @Test
    void deletedConversationVanishesAndReturnsAndSoDoesTheDatabase() throws Exception {
        laptop.counts();
        change("DELETE FROM line; DELETE FROM chat");
        assertThat(laptop.counts()).isEqualTo("1 vanished");
        change("INSERT INTO chat VALUES ('a'); INSERT INTO line VALUES ('1', 'a', 5, 'one')");
        laptop.counts();
        laptop.letStatsAge();
        laptop.counts();
        assertThat(archive.actions(A)).containsExactly("copied", "vanished", "returned");

        Files.delete(store);

        assertThat(laptop.counts()).isEqualTo("1 vanished");
    }

    @Test
    void schemaThatNoLongerFitsFailsEveryRunAndStopsNoOtherSource() throws Exception {
        change("ALTER TABLE line RENAME COLUMN chat TO thread");
        laptop.write(CHAT, "one\n");

        for (int run = 0; run < 2; run++) {
            assertThat(laptop.sync().run().errors())
                    .singleElement()
                    .asString()
                    .contains("store.db", "no such column: chat", "upgrade Recall");
        }

        assertThat(archive.texts(CHAT)).containsExactly("one\n");
        assertThat(archive.storedFiles()).hasSize(1);
    }

    @Test
    void damagedExtractIsNotBuiltOn() throws Exception {
        laptop.counts();
        Files.writeString(archive.raw(A), Files.readString(archive.raw(A)).replace("one", "0ne"));
        change("INSERT INTO line VALUES ('2', 'a', 5, 'two')");

        assertThat(laptop.counts()).isEqualTo("1 forked");

        assertThat(archive.texts(A)).anyMatch(text -> text.contains("\"one\"") && text.contains("two"));
    }

    @Test
    void hookHasTheDatabaseReadAndHoldsNoneOfIt() throws Exception {
        laptop.counts();
        change("INSERT INTO line VALUES ('2', 'a', 5, 'two')");

        assertThat(new HookSpool(laptop.root).take(laptop.known(), store)).isTrue();
        assertThat(Trees.files(laptop.root.folder().resolve("held")))
                .singleElement()
                .satisfies(note -> assertThat(Files.size(note)).isLessThan(100));
        HookRun.run(laptop.known(), laptop.root, new Listener() {});

        assertThat(lines()).endsWith(line("2", "'two'"));
        assertThat(Trees.files(laptop.root.folder().resolve("held"))).isEmpty();
    }

    @Test
    void redactedFileLosesOnlyTheLoginsInItsUrls() throws Exception {
        laptop.write(
                "codex/about.json",
                "{\"url\":\"https://dev:DUM@MY@host/shop.git\",\"to\":\"a@b é\",\"b\":\"ssh:\\/\\/DUMMY@h\"}");

        laptop.counts();

        assertThat(archive.texts("codex/about.json"))
                .containsExactly("{\"url\":\"https://host/shop.git\",\"to\":\"a@b é\",\"b\":\"ssh:\\/\\/h\"}");
    }

    private void change(String statements) throws SQLException {
        try (Sqlite db = Sqlite.open(store)) {
            db.script("PRAGMA synchronous = OFF;" + statements);
        }
    }

    private List<String> lines() throws IOException {
        return Files.readString(archive.raw(A)).replace('"', '\'').lines().toList();
    }

    private static String line(String id, String text) {
        return "{'table':'line','key':'" + id + "','row':{'id':'" + id + "','chat':'a','time':5,'text':" + text + "}}";
    }
}
