package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.history.read.Dialogue;

/** Checks whose words a turn counts as, for the kinds of record that the recorded transcripts lack. */
class SpeakersTest extends WithAnIndex {
    private static final String REFUSAL =
            "The user doesn\\u0027t want to proceed with this tool use. To tell you how to proceed, the user said:\\n";

    @Test
    void queuedPromptCountsOnceWhetherOrNotItIsDelivered() throws IOException {
        addRows(
                "one",
                prompt("start"),
                queued("use pears"),
                "'type':'queue-operation','operation':'remove'",
                reply("working"),
                queued("go on"),
                reply("done"),
                "'type':'queue-operation','operation':'dequeue'",
                prompt("go on"),
                reply("more"),
                prompt("go on"));

        assertThat(turnsOf("one"))
                .containsExactly(
                        "user: start",
                        "user: use pears",
                        "assistant: working",
                        "assistant: done",
                        "user: go on",
                        "assistant: more",
                        "user: go on");
    }

    @Test
    void feedbackOnARefusedCallIsTheUsersWithoutTheClientsWords() throws IOException {
        addRows(
                "one",
                call("1", "rm -r data"),
                result(
                        "1",
                        true,
                        REFUSAL + "keep the data\\n\\nNote: The user\\u0027s next message may be a correction."));

        assertThat(turnsOf("one"))
                .containsExactly(
                        "tool_call Bash: rm -r data",
                        "tool_output refused: The user refused this call.",
                        "user: keep the data");
    }

    @Test
    void recordsOwnMarkerDecidesWhoSpoke() throws IOException {
        addRows(
                "one",
                "'origin':{'kind':'channel'}," + prompt("deploy finished"),
                "'origin':{'kind':'human'}," + prompt("<my-notes>mine</my-notes>"));

        assertThat(turnsOf("one"))
                .containsExactly("tool_output (channel): deploy finished", "user: <my-notes>mine</my-notes>");
        assertThat(update().unknownWrappers()).isEmpty();
    }

    @Test
    void unknownWrapperIsFoundAndReportedButIsNotTheUsers() throws IOException {
        addRows("one", prompt("<weather-report>sleet</weather-report>"), prompt("fix the roof"));

        assertThat(turnsOf("one")).containsExactly("tool_output (weather-report): sleet", "user: fix the roof");
        assertThat(found("sleet")).containsExactly("one");
        assertThat(update().unknownWrappers()).containsExactly("claude (weather-report)");
    }

    @Test
    void codexMessageThatNoEventConfirmsIsTheClients() throws IOException {
        String rollout = """
            {"timestamp":"2026-03-01T09:00:00Z","type":"event_msg","payload":{"type":"user_message","message":"first"}}
            {"timestamp":"2026-03-01T09:01:00Z","type":"response_item","payload":{"type":"message","role":"user","content":"Mind the budget."}}
            {"timestamp":"2026-03-01T09:02:00Z","type":"response_item","payload":{"type":"message","role":"user","content":"second"}}
            {"timestamp":"2026-03-01T09:02:00Z","type":"event_msg","payload":{"type":"user_message","message":"second"}}
            {"timestamp":"2026-03-01T09:03:00Z","type":"event_msg","payload":{"type":"item_completed","item":{"type":"Plan","text":"# Steps"}}}
            {"timestamp":"2026-03-01T09:03:00Z","type":"response_item","payload":{"type":"message","role":"assistant","content":"<proposed_plan>\\n# Steps\\n</proposed_plan>"}}
            """;
        laptop.write("codex/sessions/rollout-one.jsonl", rollout);

        assertThat(turnsOf("rollout-one"))
                .containsExactly(
                        "user: first", "tool_output (client): Mind the budget.", "user: second", "assistant: # Steps");
    }

    @Test
    void promptSaidTwiceStaysTwoWhenOnlyTheListOfPromptsIsLeft() throws IOException {
        laptop.write("claude/history.jsonl", """
            {"display":"go on","sessionId":"lost","timestamp":1772355600000}
            {"display":"go on","sessionId":"lost","timestamp":1772355900000}
            """);

        assertThat(turnsOf("lost")).containsExactly("user: go on", "user: go on");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/tmp is full, use the other disk",
                "/simplify focus on tests",
                "why is <system-reminder>a</system-reminder> in my file?",
                "This session is being continued tomorrow, so write a note"
            })
    void promptThatOnlyLooksLikeTheClientsIsTheUsers(String text) throws IOException {
        addRows("one", queued(text), queued("/model opus"), queued("/clear"));

        assertThat(turnsOf("one")).containsExactly("user: " + text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"# AGENTS.md instructions are ignored, why?", "<skill>deploy</skill> is not picked up"})
    void codexPromptThatStartsLikeBoilerplateIsTheUsers(String text) throws IOException {
        laptop.write("codex/sessions/rollout-one.jsonl", """
            {"type":"session_meta","payload":{"id":"one"}}
            {"type":"event_msg","payload":{"type":"user_message","message":"%s"}}
            """.formatted(text));

        assertThat(turnsOf("one")).containsExactly("user: " + text);
    }

    @Test
    void markerOutranksATagAndSeveralWrappersAreStillNoPrompt() throws IOException {
        addRows(
                "one",
                "'promptSource':'typed'," + prompt("<channel>a</channel> is this RSS?"),
                prompt("<new-wrapper>b</new-wrapper>\\n<other-wrapper>c</other-wrapper>"));

        assertThat(turnsOf("one", Dialogue.Form.PROMPTS)).containsExactly("user: <channel>a</channel> is this RSS?");
        assertThat(update().unknownWrappers()).singleElement().asString().contains("new-wrapper");
    }

    @Test
    void queuedSkillCountsOnceWhenItRuns() throws IOException {
        addRows(
                "one",
                queued("/simplify the tests"),
                "'type':'queue-operation','operation':'dequeue'",
                prompt("<command-message>simplify</command-message><command-name>/simplify</command-name>"
                        + "<command-args>the tests</command-args>"));

        assertThat(turnsOf("one")).containsExactly("user: /simplify the tests");
    }

    @Test
    void dialogueHasOnlyWhatTheTwoSaid() throws IOException {
        addRows(
                "one",
                prompt("list it"),
                call("1", "ls"),
                result("1", false, "a.js"),
                prompt("[Request interrupted by user]"),
                reply("One file."));

        assertThat(turnsOf("one", Dialogue.Form.DIALOGUE)).containsExactly("user: list it", "assistant: One file.");
    }

    private static String queued(String text) {
        return "'type':'queue-operation','operation':'enqueue','content':'" + text + "'";
    }
}
