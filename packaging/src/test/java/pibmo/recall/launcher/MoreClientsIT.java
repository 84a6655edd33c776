package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Connecting, keeping and restoring with the real pi, Qwen Code and Copilot CLI. */
@Tag("external")
class MoreClientsIT extends InAShell {
    @ParameterizedTest
    @ValueSource(strings = {"pi", "qwen", "copilot"})
    void realClientIsConnectedAndResumesWhatWasRestored(String client) throws Exception {
        assertThat(InTheBox.run(shell, "more-clients.sh", client))
                .hasSize(5)
                .endsWith("a restored conversation resumes, and has each turn once");
    }
}
