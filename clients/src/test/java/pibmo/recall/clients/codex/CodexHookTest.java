package pibmo.recall.clients.codex;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CodexHookTest {
    @Test
    void hashCoversTheSettingsThatAUserMayAdd() throws IOException {
        JsonNode hooks = new ObjectMapper().readTree("""
                {"hooks": {
                  "SessionStart": [
                    {"matcher": "startup", "hooks": [{"type": "command", "async": true, "statusMessage": "Keeping",
                      "command": "/bin/recall hook --root '/Bücher \\"x\\"\\\\\\t\\u001f😀'", "additionalContextLimit": 900}]},
                    {"matcher": "", "hooks": [{"type": "command", "command": "/bin/recall hook --root /archive",
                      "timeout": 0, "additionalContextLimit": 2500, "commandWindows": "x", "other": 1}]}],
                  "SessionEnd": [
                    {"matcher": "other", "hooks": [{"type": "command", "command": "/bin/recall hook --root /archive",
                      "timeout": 30, "additionalContextLimit": 900}]},
                    {"hooks": [{"type": "command", "command": "/bin/recall hook --root /archive"}]}]}}
                """);

        assertThat(CodexHook.allIn(hooks))
                .map(hook -> hook.hash().substring(0, 19))
                .containsExactly(
                        "sha256:7b7990d616b6", "sha256:e382f75ce582", "sha256:88b542be2248", "sha256:a61c8610035a");
    }
}
