package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Outline;
import pibmo.recall.transcript.Mark;

/** Checks the order of turns, which output answers which call, and what is rewound or copied. */
class OrderTest extends WithAnIndex {
    @Test
    void filesOrderWinsOverTimes() throws IOException {
        addRows("one", at(1, prompt("a")), at(9, reply("A")), at(2, prompt("b")), at(9, reply("B")));

        assertThat(turnsOf("one")).containsExactly("user: a", "assistant: A", "user: b", "assistant: B");
    }

    @Test
    void outputFollowsItsCallEvenIfItWasWrittenFirst() throws IOException {
        addRows("one", result("2", false, "second"), call("1", "one"), call("2", "two"), result("1", false, "first"));

        assertThat(turnsOf("one"))
                .containsExactly(
                        "tool_call Bash: one", "tool_output: first", "tool_call Bash: two", "tool_output: second");
    }

    @Test
    void notificationBelongsToTheCallThatStartedItsTask() throws IOException {
        addRows(
                "one",
                call("1", "make"),
                result("1", false, "started"),
                call("2", "ls"),
                result("2", false, "a.js"),
                prompt(
                        "<task-notification><tool-use-id>1</tool-use-id><status>failed</status><summary>make ended</summary></task-notification>"));
        update();

        List<Outline.Line> lines = index().read(found -> Outline.of(
                        found, found.topOf("one"), new Dialogue.Choice(Dialogue.Form.WHOLE, false, true))
                .lines());

        assertThat(lines)
                .extracting(
                        line -> line.step().outputs().size() + " " + line.step().has(Mark.FAILED))
                .containsExactly("2 true", "1 false");
    }

    @Test
    void rewindIsMarkedAlsoWhenACommandFollowsIt() throws IOException {
        addRows(
                "one",
                linked("a", "", prompt("start")),
                linked("b", "a", reply("ok")),
                linked("c", "b", prompt("try redis")),
                linked("d", "c", reply("redis it is")),
                linked("e", "b", "'type':'system','subtype':'local_command'"),
                linked("f", "e", prompt("try a map")));

        assertThat(turnsOf("one"))
                .containsExactly(
                        "user: start",
                        "assistant: ok",
                        "user rewound: try redis",
                        "assistant rewound: redis it is",
                        "user: try a map");
        assertThat(hits("redis").get(0).why()).endsWith("which was rewound");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void copiedStartCountsUnderTheConversationThatBeganFirst(boolean originComesLate) throws IOException {
        String[] origin = {
            at(1, linked("a", "", prompt("plant walnuts"))),
            at(2, linked("b", "a", reply("planted"))),
            at(3, linked("c", "b", prompt("prune quinces"))),
            at(4, linked("d", "c", reply("pruned")))
        };
        if (!originComesLate) {
            addRows("origin", origin);
            update();
        }
        addRows("copy", origin[2], origin[3], at(5, linked("e", "d", prompt("prune quinces"))));
        if (originComesLate) {
            update();
            addRows("origin", origin);
        }

        assertThat(conversations())
                .extracting(one -> one.id() + " " + one.turns() + " " + one.forkedFrom())
                .containsExactly("copy 1 origin", "origin 4 ");
        assertThat(found("pruned quinces")).containsExactlyInAnyOrder("origin", "copy");
        assertThat(found("planted")).containsExactly("origin");
    }

    @Test
    void turnsThatTheOriginLacksAreNotHiddenAsCopies() throws IOException {
        String start = at(1, linked("a", "", prompt("plant walnuts")));
        addRows("origin", start, at(3, linked("c", "b", prompt("water them"))));
        update();
        laptop.pass(Duration.ofHours(2));
        addRows(
                "copy",
                start,
                at(2, linked("b", "a", reply("only here"))),
                at(3, linked("c", "b", prompt("water them"))));

        assertThat(turnsOf("copy")).containsExactly("user: plant walnuts", "assistant: only here", "user: water them");
    }

    private static String at(int minute, String row) {
        return "'timestamp':'2026-03-01T09:0" + minute + ":00Z'," + row;
    }
}
