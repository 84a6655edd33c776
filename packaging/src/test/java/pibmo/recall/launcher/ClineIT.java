package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Connects, archives and restores the real Cline. */
@Tag("external")
class ClineIT extends InAShell {
    @Test
    void realClineIsConnectedAndResumesWhatWasRestored() throws Exception {
        Needs.programs("tmux");

        assertThat(InTheBox.run(shell, "cline.sh", ""))
                .containsExactly(
                        "the model is given the tools",
                        "no credential is archived",
                        "a restored conversation resumes, and has each turn once");
    }
}
