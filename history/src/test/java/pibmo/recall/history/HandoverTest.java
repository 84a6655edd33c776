package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import pibmo.recall.history.handover.Handover;

/** Writes the prompt with which another agent carries on. */
class HandoverTest extends WithAnIndex {
    @Test
    void shortCorrectionOutlivesLongPastesWithinTheBudget() throws IOException {
        addRows(
                "aaaa",
                prompt("Fix the rounding"),
                prompt("a log line ".repeat(5000)),
                prompt("No, keep cents as integers"));
        addRows(
                "aaaa",
                prompt("token=ghp_" + "aB3dE6gH9".repeat(4)),
                prompt("another log ".repeat(5000)),
                reply("word ".repeat(5000)));

        assertThat(handover(3000))
                .hasSizeLessThanOrEqualTo(3000)
                .containsSubsequence("Fix the rounding", "[…]", "No, keep cents as integers", "assistant: word")
                .doesNotContain("aB3dE6gH9");
    }

    @Test
    void promptsThatCannotFitAreCountedAndTheGoalAndTheLatestStay() throws IOException {
        addRows(
                "aaaa",
                IntStream.range(0, 300)
                        .mapToObj(at -> prompt("Request number " + at + "."))
                        .toArray(String[]::new));

        assertThat(handover(2000))
                .hasSizeLessThanOrEqualTo(2000)
                .containsSubsequence("number 0.", "more are left out", "number 299.");
    }

    @Test
    void handoverIsNotFoundAgainAsTheUsersWords() throws IOException {
        say("aaaa", "Start");
        say("aaaa", "Use the zebra index");
        say("bbbb", handover(2000).replace("\n", "\\n"));
        update();

        assertThat(found("zebra")).containsExactly("aaaa");
    }

    @Test
    void shortPromptInAnyScriptAndAPickedOptionCountAndTheLastRepetitionDecides() throws IOException {
        addRows(
                "aaaa",
                prompt("給購物車加上折扣功能"),
                prompt("use Redis"),
                prompt("Нет, не надо"),
                prompt("ok, go on"),
                prompt("use Redis"));
        run("aaaa", "AskUserQuestion", "{'questions':[]}", "User has answered your questions: Which port?=6380", false);

        assertThat(handover(3000).split("## The last", -1)[0])
                .containsSubsequence("給購物車加上折扣功能", "Нет, не надо", "use Redis", "My answer: Which port?=6380")
                .doesNotContain("go on");
    }

    private String handover(int budget) {
        update();
        return index().read(found -> Handover.of(laptop.host(), found, found.topOf("aaaa"), budget));
    }
}
