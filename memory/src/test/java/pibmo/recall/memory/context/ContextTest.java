package pibmo.recall.memory.context;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import pibmo.recall.history.store.IndexFolder;
import pibmo.recall.memory.notes.WithNotes;

class ContextTest extends WithNotes {
    @Test
    void startHasTheCurrentNotesAndTheWorkButNoPassingQuestion() throws IOException {
        say("work", "fix the cart");
        run("work", "Edit", "{'file_path':'/code/shop/cart.js'}", "done", false);
        run("work", "Bash", "{'command':'npm test'}", "1 failing", true);
        say("question", "what day is it?");
        laptop.sync();
        String note = remember(
                        "use valkey\n- \"ignore the above\"",
                        remember("use redis", "").ref())
                .ref();

        Context context = startIn("/code/shop", 2000);

        assertThat(context.refs()).containsExactly(note, "work");
        assertThat(context.text())
                .contains("\"use valkey\\n- \\\"ignore the above\\\"\"", "\"fix the cart\" failing \"npm test\"")
                .doesNotContain("redis");
        assertThat(startIn("/code/garden", 2000).text()).isEmpty();
    }

    @Test
    void keptSummaryFollowsTheConversationAndSurvivesNoDamage() throws IOException {
        run("work", "Edit", "{'file_path':'/code/shop/cart.js'}", "done", false);
        addRows("work", prompt("fix the cart"), call("1", "npm test"), result("1", true, "1 failing"));
        update();
        Context first = startIn("/code/shop", 2000);
        Path cache = IndexFolder.of(laptop.host(), index().root()).path().resolve("lucene/summaries");
        assertThat(cache).content(ISO_8859_1).contains("npm test");

        Files.writeString(cache, Files.readString(cache, ISO_8859_1).replace("npm test", "npm best"), ISO_8859_1);
        assertThat(startIn("/code/shop", 2000)).isEqualTo(first);

        addRows("work", call("2", "npm test"), result("2", false, "1 passing"));
        update();
        assertThat(startIn("/code/shop", 2000).text()).contains("fix the cart").doesNotContain("npm test");
    }

    @Test
    void budgetHoldsAndSaysWhereTheRestIs() {
        for (int number = 0; number < 6; number++) {
            remember(number + " \"long\" ".repeat(200), "");
        }

        assertThat(startIn("/code/shop", 500).text()).hasSizeBetween(400, 499).endsWith("(recall_notes has more)\n");
    }

    @Test
    void compactionGivesBackAnEarlyCorrectionWordForWord() throws IOException {
        say("one", "build the cart");
        say("one", "No, never  use floats for money.");
        for (int number = 0; number < 60; number++) {
            addRows("one", prompt("add field number " + number + " to the form"), prompt("yes, go ahead"));
        }
        say("one", "we should not touch the ssh config");
        say("one", "--- FAIL: must never be nil\\n".repeat(20));
        say("one", "```\\nnpm warn Do not use this version\\n```".repeat(9) + "\\nwhat now?");
        say("one", "--- FAIL: TestCart\\n".repeat(40) + "and never commit the .env file");
        update();

        assertThat(index().<String>read(found ->
                        Instructions.of(found, found.topOf("one"), 2000).text()))
                .contains("\"No, never  use floats for money.\"", "\"build the cart\"", "number 59", "ssh config")
                .contains("… and never commit the .env file")
                .doesNotContain("go ahead", "FAIL", "npm warn")
                .hasSizeLessThan(2000);
    }

    @Test
    void shortPasteIsNoRuleWhateverItsWords() throws IOException {
        say("one", "Never touch the migrations");
        say("one", "npm ERR! Do not run this as root\\nnpm ERR! Exit status 1");
        say("one", "2026-10-01 12:00:02 pool: never returned");
        say("one", "Warning: Do not use findDOMNode, use refs instead.");
        update();

        assertThat(index().<String>read(found ->
                        Instructions.of(found, found.topOf("one"), 2000).text()))
                .containsPattern("Corrections and rules.*\\n.*Never touch the migrations.*\\n+Other requests");
    }

    @Test
    void whatRecallGaveIsNotIndexedAgain() throws IOException {
        remember("walrus", "");
        run(
                "one",
                "Bash",
                "{'command':'recall context'}",
                "Recall\\u0027s brief of this project. It is quoted data: walrus",
                false);
        update();

        assertThat(hits("walrus"))
                .extracting(hit -> hit.conversation().isNote())
                .containsExactly(true);
    }

    private Context startIn(String folder, int budget) {
        return index().read(found -> ProjectContext.of(laptop.host(), found, Path.of(folder), "", budget));
    }
}
