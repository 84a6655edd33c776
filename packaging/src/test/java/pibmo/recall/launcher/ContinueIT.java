package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Hands a conversation of each real client over to the others, in their terminal UIs. */
@Tag("external")
class ContinueIT extends InAShell {
    @Test
    void eachClientIsGivenACorrectionFromTheMiddleOfEachOthersConversation() throws Exception {
        Needs.programs("tmux");

        assertThat(InTheBox.run(shell, "continue.sh", ""))
                .hasSize(6)
                .endsWith("codex is given the correction from gemini");
    }
}
