package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.agent.root.Lock;

/** Hooks and restoring through the launcher, and with the real clients. */
@Tag("external")
class AgentsIT extends InAShell {
    @Test
    void hookHoldsTheTranscriptWhileAnotherRunHasTheLockAndAlwaysExitsZero() throws Exception {
        shell.recall("sync").expect(0);
        Path chat = home.write("." + CHAT, "{\"about\":\"to be dropped\"}\n");
        home.write("event", "{\"hook_event_name\":\"PreCompact\",\"transcript_path\":\"" + chat + "\"}");

        try (Lock lock = Lock.acquire(archive.root().resolve("sync.lock"), Duration.ZERO, () -> {})) {
            assertThat(shell.script("recall hook <~/event; recall hook <~/event")
                            .expect(0)
                            .out())
                    .isEmpty();
            Files.delete(chat);
        }
        shell.script("for _ in $(seq 600); do grep -qrs vanished '" + archive.root()
                        + "'/machines/*/ledger && exit; sleep 0.1; done; exit 1")
                .expect(0);
        shell.recall("sync").expect(0);
        shell.recall("restore", "--missing").expect(0);

        assertThat(chat).content().contains("to be dropped");
        assertThat(shell.script("""
            echo nonsense | recall hook; recall hook --nonsense
            echo '{"hook_event_name":"SessionStart"}' | recall hook --root ~/unplugged
            """).expect(0).json().get("systemMessage").asText())
                .contains("there is no archive");
    }

    @Test
    void codexGetsTheBriefThoughItsHookHasNoFlag() throws Exception {
        home.write("." + CHAT, "{\"type\":\"user\",\"cwd\":\"/shop\",\"message\":{\"content\":\"walrus\"}}\n");
        home.write("event", """
                {"hook_event_name":"SessionStart","cwd":"/shop","transcript_path":"%s"}
                """.formatted(home.path(".codex/sessions/new.jsonl")));

        Result hook = shell.script("{ recall sync --index; recall connect codex --brief; } >&2; recall hook <~/event")
                .expect(0);

        assertThat(hook.json().at("/hookSpecificOutput/additionalContext").asText())
                .contains("walrus");
        assertThat(home.path(".codex/hooks.json")).content().doesNotContain("--brief");
    }

    @ParameterizedTest
    @CsvSource({"claude, 10", "codex, 11", "gemini, 10"})
    void realClientResumesRunsTheHooksAndListsTheTools(String client, int promises) throws Exception {
        assertThat(InTheBox.run(shell, "clients.sh", client)).hasSize(promises).endsWith("the settings are as before");
    }

    @Test
    void realOpencodeIsConnectedAndResumesWhatWasRestored() throws Exception {
        assertThat(InTheBox.run(shell, "opencode.sh", ""))
                .hasSize(5)
                .last()
                .asString()
                .startsWith("a restored conversation resumes");
    }
}
