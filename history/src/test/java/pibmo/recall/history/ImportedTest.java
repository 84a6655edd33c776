package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static pibmo.recall.testing.clients.Exports.chat;
import static pibmo.recall.testing.clients.Exports.importChats;
import static pibmo.recall.testing.clients.Exports.node;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.restore.Request;
import pibmo.recall.history.restore.Restore;
import pibmo.recall.history.restore.Restored;

class ImportedTest extends WithAnIndex {
    private static final String ASKED = node("u1", "", "user", "walrus");

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void newestExportDecidesAndWhatItLacksStays(boolean inOrder) throws IOException {
        String older =
                chat("c1", 1, "a3", ASKED, node("t2", "u1", "tool", "42"), node("a3", "t2", "assistant", "tusks"));
        String newer =
                chat("c1", 2, "u4", ASKED, node("a3", "u1", "assistant", "tusks"), node("u4", "a3", "user", "thanks"));

        importChats(laptop, inOrder ? older : newer);
        update();
        importChats(laptop, inOrder ? newer : older);

        assertThat(turnsOf("c1"))
                .containsExactly("user: walrus", "tool_output: 42", "assistant: tusks", "user: thanks");
        assertThat(conversations()).extracting(Conversation::title).containsExactly("Title 2");
    }

    @Test
    void branchThatTheUserWentBackToIsLiveAndTheOtherIsFound() throws IOException {
        String first = node("a2", "u1", "assistant", "tusks");
        String second = node("a3", "u1", "assistant", "flippers");
        importChats(laptop, chat("c1", 1, "a3", ASKED, first, second));
        assertThat(turnsOf("c1")).containsExactly("user: walrus", "assistant rewound: tusks", "assistant: flippers");

        importChats(laptop, chat("c1", 2, "a2", ASKED, first, second));

        assertThat(turnsOf("c1")).containsExactly("user: walrus", "assistant rewound: flippers", "assistant: tusks");
        assertThat(found("flippers")).containsExactly("c1");
    }

    @Test
    void citationMarksLeaveAnswersButNotPrompts() throws IOException {
        String marked = "seven \uE200cite\uE202turn0\uE201";

        importChats(laptop, chat("c1", 1, "a2", node("u1", "", "user", marked), node("a2", "u1", "assistant", marked)));

        assertThat(turnsOf("c1")).containsExactly("user: " + marked, "assistant: seven");
    }

    @Test
    void parentsInALoopLoseNoMessage() throws IOException {
        importChats(
                laptop,
                chat("c1", 1, "a2", node("u1", "a2", "user", "walrus"), node("a2", "u1", "assistant", "tusks")));

        assertThat(turnsOf("c1")).containsExactly("user: walrus", "assistant: tusks");
    }

    @Test
    void messagesWithoutParentsFollowEachOtherAndAFileIsNotTheUsersText() throws IOException {
        importChats(laptop, """
                {'uuid':'c1','chat_messages':[
                {'uuid':'m2','sender':'assistant','created_at':'2026-01-01T10:00:02Z','text':'tusks'},
                {'uuid':'m1','sender':'human','created_at':'2026-01-01T10:00:01Z','text':'walrus',
                 'attachments':[{'file_name':'a.md','extracted_content':'ice'}]}]}""");

        assertThat(turnsOf("c1"))
                .containsExactly(
                        "user: walrus\n[attachment] a.md", "tool_output (attachment): ice", "assistant: tusks");
    }

    @Test
    void importedConversationIsNeitherDeletedNorRestored() throws IOException {
        importChats(laptop, chat("c1", 1, "u1", ASKED));

        assertThat(conversations()).extracting(Conversation::deleted).containsExactly(false);
        assertThat(restore(Request.Scope.MISSING)).isEmpty();
        assertThat(restore(Request.Scope.ALL)).isEmpty();
        assertThatThrownBy(() -> restore(Request.Scope.NAMED, "c1")).hasMessageContaining("imported from ChatGPT");
    }

    private List<Restored> restore(Request.Scope scope, String... names) throws IOException {
        List<Restored> results = new ArrayList<>();
        Request request = new Request(
                scope, List.of(names), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), false);
        Restore.run(laptop.host(), laptop.root, request, new Listener() {}, results::add);
        return results;
    }
}
