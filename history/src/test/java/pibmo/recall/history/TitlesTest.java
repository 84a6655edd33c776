package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.search.Hit;

class TitlesTest extends WithAnIndex {
    @Test
    void usersNameOutranksTheClientsWhichOutranksTheFirstRequest() throws IOException {
        addRows(
                "one",
                prompt("<command-name>/model</command-name><command-args>opus</command-args>"),
                prompt("<bash-input>ls</bash-input>"));
        assertThat(titles()).containsExactly("!ls");

        addRows("one", prompt("fix the cart"));
        assertThat(titles()).containsExactly("fix the cart");

        addRows("one", "'type':'ai-title','aiTitle':'Cart repair'");
        assertThat(titles()).containsExactly("Cart repair");

        addRows("one", "'type':'custom-title','customTitle':'Michaelmas'", "'type':'ai-title','aiTitle':'Cart again'");
        assertThat(titles()).containsExactly("Michaelmas");
        assertThat(hits("michaelmas")).extracting(Hit::why).containsExactly("the word in its title");
    }

    @Test
    void summaryTitlesTheConversationThatHasItsLeafAndNotItsOwnFile() throws IOException {
        addRows(
                "later",
                "'type':'summary','summary':'Orchard survey','leafUuid':'b'",
                linked("x", "", prompt("something else")));
        assertThat(titles()).containsExactly("something else");
        assertThat(found("orchard")).isEmpty();

        addRows("earlier", linked("a", "", prompt("count trees")), linked("b", "a", reply("forty")));
        assertThat(titles()).containsExactly("Orchard survey", "something else");

        addRows("earlier", linked("c", "b", prompt("and bushes?")), linked("d", "c", reply("nine")));
        assertThat(titles()).containsExactly("Orchard survey", "something else");
        assertThat(found("orchard")).containsExactly("earlier");
    }

    private List<String> titles() {
        return conversations().stream().map(Conversation::title).toList();
    }
}
