package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import pibmo.recall.history.changes.FileVersions;
import pibmo.recall.history.index.Filter;

/** Rebuilds a project's file from the conversations. */
class FileVersionsTest extends WithAnIndex {
    private static final String CART = "'file_path':'/code/shop/cart.js',";
    private static final String ID = "0f3a91c2-0000-4000-8000-000000000001";

    @Test
    void editsAreReplayedUntilOneDoesNotFitAndAFailedOneIsNone() throws IOException {
        run("aaaa", "Write", "{" + CART + "'content':'a\\nb\\nb\\nc\\n'}", "ok", false);
        run("aaaa", "Edit", "{" + CART + "'old_string':'a','new_string':'z'}", "no", true);
        run("aaaa", "Edit", "{" + CART + "'old_string':'b','new_string':'$1','replace_all':true}", "ok", false);
        run("bbbb", "Edit", "{" + CART + "'old_string':'a','new_string':''}", "ok", false);
        run("bbbb", "Edit", "{" + CART + "'old_string':'unseen','new_string':'x'}", "ok", false);
        run("bbbb", "Edit", "{" + CART + "'old_string':'c','new_string':'d'}", "ok", false);

        assertThat(versions())
                .containsExactly(
                        "EXACT a\nb\nb\nc\n", "REPLAYED a\n$1\n$1\nc\n", "REPLAYED $1\n$1\nc\n", "LOST ", "LOST ");
    }

    @Test
    void patchAppliesAfterItsLandmarkToWhatACommandPrinted() throws IOException {
        run("aaaa", "Bash", "{'command':'sed -n 1,2p cart.js'}", "f\\nx", false);
        run("aaaa", "Bash", "{'command':'sed -n 1,200p cart.js'}", "f\\nx\\ng\\nx", false);
        run(
                "aaaa",
                "apply_patch",
                "{'input':'*** Begin Patch\\n*** Update File: cart.js\\n@@ g\\n-x\\n+y\\n*** End Patch'}",
                "ok",
                false);
        run("aaaa", "Bash", "{'command':'rm cart.js'}", "gone", false);

        assertThat(versions()).containsExactly("REPLAYED f\nx\ng\nx\n", "REPLAYED f\nx\ng\ny\n", "DELETED ");
        FileVersions all = all();
        assertThatThrownBy(() -> all.at("now", laptop.host().clock()))
                .hasMessageContaining("was deleted")
                .hasMessageContaining("--at " + all.all().get(1).shortHash());
        assertThat(all.at(all.all().get(0).time().toString(), laptop.host().clock()))
                .isEqualTo(all.all().get(0));
    }

    @Test
    void whatAnAgentOverwroteComesFromTheResultAndFromTheFileHistory() throws IOException {
        laptop.write("claude/file-history/" + ID + "/9f@v2", "by a script\r\n");
        addRows(
                ID,
                "'type':'assistant','message':{'content':[{'type':'tool_use','id':'c','name':'Edit','input':{" + CART
                        + "'old_string':'mine','new_string':'yours'}}]}",
                result("c", false, "ok") + ",'toolUseResult':{'originalFile':'all mine\\n'}",
                "'type':'file-history-snapshot','snapshot':{'trackedFileBackups':{'cart.js':{'backupFileName':'9f@v2','backupTime':'2026-03-02T00:00:00Z'}}}");

        assertThat(versions()).containsExactly("EXACT all mine\n", "EXACT all yours\n", "EXACT by a script\r\n");
    }

    @Test
    void timeIsRefusedForANameThatFitsSeveralFiles() throws IOException {
        run("aaaa", "Write", "{'file_path':'/code/shop/a/cart.js','content':'a'}", "ok", false);
        run("aaaa", "Write", "{'file_path':'/code/shop/b/cart.js','content':'b'}", "ok", false);

        assertThatThrownBy(() -> all().at("now", laptop.host().clock()))
                .hasMessageContaining("/code/shop/a/cart.js, /code/shop/b/cart.js");
    }

    @Test
    void callWithAnEmptyOutputCountsOnceTheAssistantGoesOnAndSoDoesAFailedCommand() throws IOException {
        run("aaaa", "Bash", "{'command':'cat > cart.js <<\\u0027EOF\\u0027\\n$a\\nEOF'}", "", false);
        run("aaaa", "Bash", "{'command':'sed -i s/a/b/ cart.js && npm test'}", "1 failed", true);
        run("aaaa", "Bash", "{'command':'cd /code/other && rm cart.js; cd $X; rm cart.js'}", "gone", false);
        run("aaaa", "Write", "{" + CART + "'content':'never ran'}", "", false);

        assertThat(versions()).containsExactly("EXACT $a\n", "LOST ");
    }

    private FileVersions all() {
        update();
        return index().read(found -> FileVersions.of(laptop.host(), found, "cart.js", Filter.NONE));
    }

    private List<String> versions() {
        return all().all().stream()
                .map(version -> version.state() + " " + version.content().orElse(""))
                .toList();
    }
}
