package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.read.Brief;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Page;
import pibmo.recall.history.read.Related;
import pibmo.recall.history.search.FileHistory;

class ReadingTest extends WithAnIndex {
    @BeforeEach
    void work() throws IOException {
        say("one", "fix the cart");
        run(
                "one",
                "TodoWrite",
                "{'todos':[{'content':'round','status':'completed'},{'content':'test','status':'pending'}]}",
                "ok",
                false);
        run("one", "Edit", "{'file_path':'/code/shop/src/cart.js'}", "x ".repeat(5000), false);
        run("one", "Write", "{'file_path':'/code/shop/refused.js'}", "not allowed", true);
        run("one", "TaskCreate", "{'subject':'review'}", "ok", false);
        say("one", "go on");
        run("one", "Bash", "{'command':'npm test','description':'Test'}", "1 failed", true);
        say("one", "go on");
        run("reader", "Read", "{'file_path':'src/cart.js'}", "code", false);
        say("talker", "what is in src/cart.js?");
        say("neighbour", "and src/minicart.js, or src/cart.json?");
        update();
    }

    @Test
    void briefSaysWhereTheWorkStands() {
        assertThat(index().<Brief>read(searchIndex -> Brief.of(
                        laptop.host(), searchIndex, searchIndex.find("on").conversation())))
                .extracting(
                        Brief::goal,
                        Brief::lastRequest,
                        Brief::openTodos,
                        Brief::editedFiles,
                        Brief::failingCommand,
                        Brief::interrupted,
                        Brief::resume)
                .containsExactly(
                        "fix the cart",
                        "go on",
                        List.of("test", "review"),
                        List.of("/code/shop/src/cart.js"),
                        "npm test",
                        true,
                        "cd /code/shop && claude --resume one");
    }

    @Test
    void fileIsMatchedByWholeNamesAndLabelled() {
        assertThat(index().<List<FileHistory.Dealing>>read(
                                searchIndex -> FileHistory.of(searchIndex, "src/cart.js", Filter.NONE)))
                .extracting(dealing -> dealing.conversation().id() + " " + dealing.how())
                .containsExactly("one EDITED", "reader READ", "talker MENTIONED");
    }

    @Test
    void sharedFilesRelateMoreThanAFolder() {
        assertThat(index().<List<Related>>read(searchIndex -> Related.to(
                                searchIndex, searchIndex.find("reader").conversation(), Filter.NONE))
                        .get(0)
                        .reasons())
                .containsExactly("it edited the same files (cart.js)", "same branch (fix)", "same folder");
    }

    @Test
    void pageKeepsToItsBudgetAndEveryTurnHasARefOfItsOwn() {
        index().read(searchIndex -> {
            Dialogue dialogue = Dialogue.of(
                    searchIndex, searchIndex.find("one"), new Dialogue.Choice(Dialogue.Form.WHOLE, false, false));
            Page page = Page.of(
                    searchIndex, dialogue, 0, 0, dialogue.entries().size(), false, new Page.Limits(550, 0, false));

            assertThat(page.turns().stream()
                            .mapToInt(turn -> turn.text().length())
                            .sum())
                    .isLessThan(550);
            assertThat(page.turns().get(4).cut())
                    .isEqualTo(9999 - page.turns().get(4).text().length());
            assertThat(page.next())
                    .contains(dialogue.entries().get(page.turns().size()).ref());
            for (Dialogue.Entry entry : dialogue.entries()) {
                assertThat(searchIndex.find(entry.ref()).turn()).contains(entry.turn());
            }
            return page;
        });
    }
}
